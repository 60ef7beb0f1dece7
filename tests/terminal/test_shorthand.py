"""Aliases and shorthand come to the same as the form that the help gives."""

import re
import shlex

import pytest

from cli.invocation.aliases import OPTION_ALIASES, TAUGHT
from cli.invocation.menu import COMMANDS, GROUPS
from cli.invocation.program import command_named
from cli.invocation.shorthand import Shorthand
from tests.gm import EVEN


def in_full(line):
    words = shlex.split(line)
    length = 2 if words[0] in GROUPS else 1
    return [*words[:length], *Shorthand(command_named(" ".join(words[:length])).params, words[length:]).in_full()]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sell Ada Rope --qty=3", "sell Ada Rope --quantity 3"),
        ("sheet Ada --on today", "sheet Ada --as-of today"),
        ("award Ada --XP 5 --pearls 4", "award Ada --xp 5 --amount pearls=4"),
        ("award --all 1,200 XP 50cr", "award --all --xp 1,200 --credits 50"),
        ("award -40 xp Ada", "award --xp -40 Ada"),
        ("deploy Ada to Marsh", "deploy Ada --to Marsh"),
        ("give Ada 50 credits to Ben", "give Ada Ben --credits 50"),
        ("give Rope from Ada to Ben", "give Ada Ben Rope"),
        ("give Ada Rope --to Ben", "give Ada Ben Rope"),
        ("award Ada,Ben and Cy xp 5 for the bell", "award Ada Ben Cy --xp 5 --note 'For the bell'"),
        ("sell Ada Pearl for 2 gp", "sell Ada Pearl --price '2 gp'"),
        ("redate 3-5 2026-03-07", "redate 3-5 --on 2026-03-07"),
        ("retire Ada dead", "retire Ada --dead"),
        ("effect add Ada Wet for 3 rounds", "effect add Ada Wet --turns 3"),
        ("character add Pip Might=9 --wits 12", "character add Pip --set Might=9 --set wits=12"),
        ("operation close Marsh --success", "operation close Marsh"),
        ("operation open Salt and Cinders", "operation open 'Salt and Cinders'"),
        ("arrive --all Reed Post", "arrive --all --at 'Reed Post'"),
        ("journal ferry bell", "journal --search 'ferry bell'"),
        ("recap --session 2", "recap 2"),
        ("effect add Ada Blessed INT+2 --mod STR-1", "effect add Ada Blessed --mod INT=+2 --mod STR=-1"),
        ("fight start --foe Rat --hp 6", "fight start --foe Rat --value hp=6"),
        ("rest Ada 3", "rest Ada --d4 3"),
        ("attack Ada Ben 12", "attack Ada Ben --d20 12"),
        ("defend Ada 31 9", "defend Ada --attack-total 31 --d20 9"),
        ("fighter strike Gar Hal --d20 12 4", "fighter strike Gar Hal --d20 12 --damage-roll 4"),
        ("give Ada Ben 3 Rope", "give Ada Ben --quantity 3 Rope"),
        ("give Ada Ben Rope x3", "give Ada Ben Rope --quantity 3"),
        ("level-up --train AGI DEX Ada", "level-up --train AGI --train DEX Ada"),
        ("award --all --except Ada Ben --xp 1", "award --all --except Ada --except Ben --xp 1"),
        ("effect add Ada --mod STR=1 AGI=2 Blessed", "effect add Ada --mod STR=1 --mod AGI=2 Blessed"),
        ("note --about Ada 'She lied'", "note --about Ada 'She lied'"),
        ("fight start --foe Rat 3 --foe 2 Bat", "fight start --foe Rat=3 --foe Bat=2"),
        ("fight use Fire --d20 3 15 rat bat", "fight use Fire --d20 3 --d20 15 rat bat"),
        ("operation close Marsh --at The Pans --failed", "operation close Marsh --at 'The Pans' --failed"),
        ("learn Ada Sword Drill --note At last", "learn Ada 'Sword Drill' --note 'At last'"),
        ("grant Ada Rope Torch --note From Ben", "grant Ada Rope Torch --note 'From Ben'"),
        ("use Ada Mend on Ben", "use Ada Mend Ben"),
    ],
)
def test_shorthand(typed, meant):
    assert in_full(typed) == shlex.split(meant)


@pytest.mark.parametrize(
    "line",
    [
        "rest 7",
        "deploy Ada Ben",
        "effect add Ada Plan-9",
        "damage 7 --hp 3",
        "fight hit rat 12 4",
        "operation open Marsh 'Clear the pumps'",
        "enroll --player Sam Lee Mira",
        "note -- --qty 3",
        "note Hello --note --qty",
        "import a.csv b.csv",
    ],
)
def test_what_is_plain_already_or_could_be_misread_is_left_alone(line):
    assert in_full(line) == shlex.split(line)


def test_every_alias_leads_somewhere_and_hides_nothing():
    assert {re.split(r" (?:[-.\d]|long|short)", each)[0] for each in TAUGHT.values()} <= {*COMMANDS, *GROUPS}
    assert not set(TAUGHT) & {*COMMANDS, *GROUPS}
    assert set(OPTION_ALIASES) <= {
        flag for name in COMMANDS for each in command_named(name).params for flag in each.opts
    }


def test_aliases_work_in_commands_and_amendments(academy):
    academy.given("effect add Ada Blessed", "grant Ada Rope")
    academy.given("effect remove Ada Blessed")
    academy.do(f"edit {academy.do('loot Ben Rope')} --qty 3")
    assert (academy.sheet("Ada")["effects"], academy.sheet("Ben")["inventory"][0]["quantity"]) == ([], 3)
    academy.do("op start Raid")
    assert academy.text("operations") == academy.text("operation list")


def test_the_word_fight_may_be_left_out_anywhere(academy):
    academy.do("fight start --foe Rat --value HP=30 --with Ada Ben")
    actions = [academy.json(line)["entries"][0]["kind"] for line in ("attack rat 12", "next", "attack Ada rat 12")]
    assert actions == ["acted", "acted", "attack-made"]
    assert academy.text("board") == academy.text("fight board")


def test_the_last_word_of_a_list_is_a_title_only_if_it_is_nobodys_name(academy):
    academy.do(f"enroll Cyril --squad sage {EVEN} --approve --on 2026-01-01")
    academy.given("session start --absent Ada Intake", "session start --absent Ada Ben")
    sessions = academy.json("session list")["sessions"]
    assert [(each["title"], each["absent"]) for each in sessions] == [("Intake", ["Ada"]), (None, ["Ada", "Ben"])]
    assert "Did you mean Cyril?" in academy.fails("session start --absent Ada Cyrl")


def test_the_help_fits_a_screen_and_names_every_command_but_no_alias(gm):
    lines = gm.text("--help").splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) < 80
    assert {name.split()[0] for name in COMMANDS} <= {word for line in lines for word in line.split()}
    assert "remove" not in gm.text("effect --help")
    assert "level-up" not in gm.text("fighter --help")


def test_a_command_has_a_limit_of_words(gm):
    assert "2,000 words" in gm.fails(["award", *map(str, range(2001))])
