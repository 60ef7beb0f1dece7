"""A catalog past a limit is refused with that limit's own number."""

import pytest

from ledger.errors import InputError
from projections.basics import limits

FOE = '[[academy.foe]]\nname = "{name}"\nvalues = {{ HP = 1 }}\nloot = {loot}\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FOE.format(name="Rat", loot=["Tail"] * 101), "under loot must be from 0 to 100, and 101 is not"),
        ("[[academy.item]]\n" * 50_001, "under academy.item must be from 0 to 50,000"),
    ],
    ids=["loot", "entries"],
)
def test_a_catalog_past_a_limit_is_refused(academy, text, message):
    assert message in academy.fails(["catalog", "load", academy.file("big.toml", text)])


def test_a_very_long_name_is_told_the_limit_for_names():
    with pytest.raises(InputError, match="A name can have 200 characters"):
        limits.checked_name("n" * 100_000)
