"""What the ledger's answers must have in common with the model's book."""

from collections import Counter
from functools import reduce
from itertools import chain

from tests.properties.kinds.act import date
from tests.properties.model.book import Version
from tests.properties.model.calendar import DAYS, slot_of_session
from tests.properties.model.world import World


def rosters(gm, book, day=DAYS[-1]):
    world, roster = book.world_on(day), gm.roster(f"--as-of {date(day)}")
    _gifts_make_and_lose_nothing(roster, world)
    assert [sheet["name"] for sheet in roster] == list(world.sheets)
    for sheet in roster:
        model = world[sheet["name"]]
        for path, expected in model.shown(day).items():
            found = reduce(dict.get, path.split("."), sheet)
            assert found == expected, f"{model.name} has {path} {found} on {date(day)}, and {expected} in the model"
        carried = {each["item"]: (each["quantity"], each["equipped"]) for each in sheet.get("inventory", ())}
        assert carried == {item: (count, item in model.equipped) for item, count in model.items.items()}, model.name


def _gifts_make_and_lose_nothing(roster, world):
    held, money = Counter(), world.game.money
    for sheet in roster:
        held[money] += sheet.get("counters", sheet).get(money, 0)
        held.update({each["item"]: each["quantity"] for each in sheet.get("inventory", ())})
    assert +held == +world.supply, f"there is {dict(+held)} in all, and play brought in {dict(+world.supply)}"


def log(gm, book):
    """One version of each deed stands, with all of its entries, on one date and in one session."""
    entries = {entry["seq"]: entry for entry in gm.log()}
    for mark in book.marks:
        for entry in map(entries.get, mark.entries[: len(mark.act.parties)] if isinstance(mark, Version) else ()):
            again = [entries[seq] for seq in mark.reworkings if entries[seq]["kind"] == entry["kind"]]
            entry = next((each for each in again if each["voided_by"] is None), entry)
            assert (entry["voided_by"] is None) == book.stands(mark), f"whether it stands: {entry}"
            if book.stands(mark):
                slot = book.slots[mark.deed]
                expected = date(slot.day), slot.session
                assert (entry["date"], entry["session"]) == expected, f"{entry} is {expected} in the model"
    listed = {each["number"]: each["date"] for each in gm.json("session list")["sessions"]}
    assert listed == {number: date(slot_of_session(book, number).day) for number in book.sessions}


def order_of_effect(gm, book):
    steps = gm.json(f"replay {date(DAYS[-1])} --steps")["steps"]
    typed = {seq: mark.entries[0] for mark in book.marks for seq in mark.reworkings}
    steps = [typed.get(step["seq"], step["seq"]) for step in steps]
    for name in World(book.game).sheets:
        sides = (zip(version.entries, version.act.parties, strict=False) for version, _ in book.deeds)
        expected = [seq for seq, who in chain(*sides) if who == name]
        found = [seq for seq in steps if seq in expected]
        assert found == expected, f"{name}'s entries take effect as {found}, and as {expected} in the model"


def campaign_typed_right(gm, book, fresh):
    """Whole sheets, with all that the model does not follow, equal those of a campaign that needed no correction."""
    world, lines = World(book.game), []
    for version, slot in book.deeds:
        world.day = slot.day
        typed = version.act.typed_right(world)
        ruling = " --ruling Fiat" * bool(world.play(version.act, slot.day))
        lines += [f"{line} --on {date(slot.day)}{ruling}" for line in typed]
    for line in lines:
        fresh.text(line)
    for day in (DAYS[len(DAYS) // 2 - 1], DAYS[-1]):
        for corrected, right in zip(*(each.roster(f"--as-of {date(day)}") for each in (gm, fresh)), strict=True):
            differences = {key: (corrected[key], right[key]) for key in right if corrected[key] != right[key]}
            assert not differences, f"{right['name']} on {date(day)}, corrected and typed right: {differences}"
