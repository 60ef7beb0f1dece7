import pytest

from projections.application.requests.commands import AddRequest, DeclineRequest, GrantRequests, Invite
from projections.story.noting import WriteNote
from tests.operations import test_ranges

CALLS = [
    (AddRequest, lambda v: [v.name("Kim"), v.one_of([WriteNote("Hello")], [], [WriteNote("Hello")] * 51)]),
    (GrantRequests, lambda v: [v.one_of([1], [], [0], [2])]),
    (DeclineRequest, lambda v: [v.number(1, 1, 1), v.text("No")]),
    (Invite, lambda v: [v.name("Kim")]),
]


@pytest.mark.parametrize(("command", "arguments"), CALLS, ids=[command.__name__ for command, _ in CALLS])
def test_each_bad_value_is_bad_input_and_records_nothing(cadets, command, arguments):
    cadets.do(AddRequest, "Kim", [WriteNote("Hello")])
    test_ranges.test_each_bad_value_is_bad_input_and_records_nothing(cadets, command, arguments)
