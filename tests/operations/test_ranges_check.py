import pytest

from projections.application.checks.known import Check
from tests.operations import test_ranges

CALLS = [(Check, lambda v: [v.known("Ada"), [(v.known("xp"), v.number(5, 0))], True])]


@pytest.mark.parametrize(("command", "arguments"), CALLS)
def test_each_bad_value_is_bad_input_and_records_nothing(cadets, command, arguments):
    test_ranges.test_each_bad_value_is_bad_input_and_records_nothing(cadets, command, arguments)
