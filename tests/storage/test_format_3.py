"""A campaign stored in format 3 opens, whole, in this release."""

import attrs
import pytest

from ledger.codec import decode_marks
from ledger.events import FORMAT
from projections.application.assembly import REGISTRY
from projections.application.requests.allowed import IN_EVERY_GAME, TAG
from projections.mechanics.asking import Asking
from tests.gm import posix_only
from tests.requests.table import Sender
from tests.server.serving import Client, serving
from tests.storage.frozen import (
    EVERY_FORM,
    FORMS,
    assert_as_frozen,
    assert_numbers,
    assert_whole,
    folder_of,
    frozen_rows,
    rows_in,
    stored,
    thawed,
)

STORED = folder_of(3)
NEWEST = rows_in(folder_of(FORMAT))


@pytest.fixture(params=FORMS)
def old(request, tmp_path):
    return thawed(STORED, request, tmp_path)


def fields_in(value):
    """Each field of an event and of its parts, by the class that declares it, and whether it is off its default."""
    if attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            held = getattr(value, field.name)
            owner = next(cls for cls in type(value).__mro__ if field.name in vars(cls).get("__annotations__", ()))
            yield (owner, field.name), held != field.default
            yield from fields_in(held)
    elif isinstance(value, tuple):
        for each in value:
            yield from fields_in(each)


def read(rows):
    return tuple((REGISTRY.codec.decode(row.kind, row.version, row.payload), decode_marks(row.marks)) for row in rows)


def never_set(entries):
    fields = set(fields_in(entries))
    return {f"{owner.__name__}.{name}" for (owner, name), _ in fields if ((owner, name), True) not in fields}


def test_the_newest_frozen_campaign_has_every_kind_of_event():
    assert {row.kind for row in NEWEST} == set(REGISTRY.codec.classes)


def test_the_frozen_campaigns_have_every_stored_field():
    never_stored = {"Damaged.absorbed", "Damaged.working", "Topic.opening", "DayBegan.rest", "DayBegan.refills"}
    of_earlier_formats = {"Revised.keeps_all", "Retrained.keeps_all", "TableImported.outside"}
    of_earlier_formats |= {"FightEnded.pays_npcs", "OperationClosed.pays_npcs"}
    assert never_set(read(NEWEST)) - never_stored == of_earlier_formats
    assert never_set(read(frozen_rows())) - never_stored == set()


@pytest.mark.parametrize("old", ["dump"], indirect=True)
def test_its_requests_have_all_that_a_player_may_ask_for(old):
    commands = [each for event, _ in read(NEWEST) if event.kind == "request-sent" for each in event.commands]
    parts = [part for each in commands for part in (each, *each.get("choices", ()))]
    with old.workspace().campaign() as campaign:
        games = campaign.setting_history.latest.games
    permits = [*IN_EVERY_GAME, *(permit for game in games for permit in game.part(Asking).permits)]
    allowed = {(permit.name, field) for permit in permits for field in (TAG, *permit.fields)}
    # Only a fighter's own commands name their game, and a fighter does not train.
    assert allowed - {(part[TAG], field) for part in parts for field in part} == {("train", "game")}


@pytest.mark.parametrize("old", EVERY_FORM, indirect=True)
def test_every_entry_is_there_and_can_be_told(old):
    assert_whole(old, STORED)


def test_it_gives_the_sheets_and_the_story_that_it_gave(old):
    assert_as_frozen(old, STORED)


# What the examples state at their feet, and then what the rulebooks make of the commands that were typed.
SHEETS = {
    "2026-01-31": {
        "Mira": {"current.HP": 22, "HP": 35, "xp": 600},
        "Zoë": {"current.HP": 8, "HP": 31, "current.KI": 20, "KI": 26, "xp": 1300},
    },
    "2026-04-04": {
        "Party Chest": {"credits": 201},
        "Osric": {"current.HP": 9, "HP": 13, "current.TP": 2, "current.MP": 6, "xp": 37},
        "Pike": {"level": 1, "counters.xp": 350, "counters.gold": 174, "Guard": 15, "current.HP": 5, "HP": 7},
        "Bram": {"counters.xp": 400, "counters.cp": 1600, "current.HP": 22, "HP": 23, "current.Hit Dice": 1},
        "Ilse": {"classes": {"Mage": 2, "Warden": 1}, "counters.cp": 650, "current.Slots": 2, "Might": 11, "Wits": 17},
    },
    "2026-07-05": {
        "Dax": {
            "level": 5,
            "xp": 50 + 4000 - 4000 + 30 + 10 + 6 + 5000 + (1 + 2 + 40 + 8),
            "jp": 900 + 5000 + 1,
            "credits": 1000 - 3 * 15 - 300 + 9 + 1000 - 2 * 5,
            "HP": (9 + 5 + 12 // 2) * 2,
            "KI": 15 + (11 + 3) - 10,
            "STR": 12 - 1,
        },
        "Eve": {"xp": 100 + 3, "jp": 100 + 20, "credits": 2 * (80 - 30), "STR": 13 - 3, "INT": 11 + 3, "npc": False},
        "Kell": {"HP": 10 + (1 + 2) + (1 + 4), "TP": (1 + 4) + (1 + 1) + 1, "MP": 10 * 2, "gold": 30 - 15 + 1},
        "Garrick": {"xp": 37 + 3, "current.HP": 16 - (1 * 2 + 2 + 1 + 2) + (2 + 2)},
        "Old Wick": {"level": 3, "counters.sparks": 25 - 20, "Glow": (5 + 1) * 3},
        "Sable": {"counters.xp": 150, "counters.bit": 1200 - (2 * 120 + 6 * 12) + (120 + 4 * 12), "Nerve": 14 + 1},
    },
}


@pytest.mark.parametrize("old", ["dump"], indirect=True)
def test_those_sheets_are_the_rulebooks(old):
    assert_numbers(old, SHEETS)


def test_play_goes_on_and_nothing_is_doubled(old):
    for command, file, *options in (
        ("import", "awards.csv"),
        ("import", "dax.csv", "--for=Dax"),
        ("run", "summer.txt"),
    ):
        assert old.json([command, STORED / file, *options])["entries"] == []
    assert Sender(old, "Kim").ask("buy Dax Ration --quantity 2", key="basket").is_repeat
    old.do("request grant --all")
    assert old.json("request list")["requests"] == []
    assert old.numbers("Dax", "level", "CON", "classes") == [6, 12 + 2, {"Sage": 1, "Diver": 1, "Scout": 1}]
    assert [old.numbers(name, "level") for name in ("Kell", "Sable", "Fay", "Hal", "Tarn")] == [3, 2, 1, 1, 1]
    assert old.json(f"verify --head {rows_in(STORED)[-1].hash}")["ok"]


@posix_only
@pytest.mark.parametrize("old", ["dump"], indirect=True)
def test_players_keep_their_links_and_no_ended_one_comes_back(old):
    with serving(old) as server:
        tokens = stored(STORED, "tokens.json").items()
        answers = {whose: Client(server.port, token).get("/api/requests").status for whose, token in tokens}
    assert answers == {"Kim": 200, "Lee": 200, "ended": 401, "replaced": 401}
