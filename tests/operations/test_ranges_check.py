import pytest

from projections.application.checks.checking import Paper, check
from tests.operations import test_ranges

CALLS = [(check, lambda v: [[Paper(v.known("Ada"), [(v.known("xp"), v.number(5, 0))])], True])]


@pytest.mark.parametrize(("operation", "arguments"), CALLS)
def test_each_bad_value_is_bad_input_and_records_nothing(cadets, operation, arguments):
    test_ranges.test_each_bad_value_is_bad_input_and_records_nothing(cadets, operation, arguments)
