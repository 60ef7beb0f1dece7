"""What GMs bring from other tools and from plain English, verb by verb. Each docstring is a line that it reads."""

import re
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any

from cli.games import EXTENSIONS
from cli.invocation.line import DATING, Line
from cli.invocation.menu import COMMANDS, VERB_OF
from cli.invocation.shorthand import AND, BARE_NUMBER, number_in
from ledger.errors import InputError
from projections.basics.dice import Dice
from projections.basics.names import by_words, key_of, match, suggestion
from projections.engine.commands import SetClock
from projections.engine.game import Game
from projections.engine.moments import moment_of
from projections.engine.streams import is_stash, system_of
from projections.mechanics.belongings import held, known_item
from projections.mechanics.definitions import Ability, FoeKind, rests_of
from projections.mechanics.effects import on_sheet
from projections.mechanics.party import EVERYONE
from projections.story.operations import operations_in
from projections.views.gm import GmView

SPAN = re.compile(r"\+?(?P<count>[0-9]{1,9}|an?|one) ?(?P<unit>d|w|days?|nights?|weeks?)?", re.IGNORECASE)
OUTCOMES = {**dict.fromkeys(["done", "complete", "completed", "success"], "done"), "fail": "failed", "failed": "failed"}
PUTTING, TAKING = ("stash put", "stash deposit", "deposit"), ("stash take", "stash withdraw", "withdraw", "take")


def _amend(line: Line) -> None:
    """edit Ann --name Anne, and amend 12 50 xp"""
    if line.bare and not re.match(r"[0-9+]|last$", line.bare[0], re.IGNORECASE) and line.characters(line.bare[0]):
        line.verb = "revise"
    elif line.bare[2:] and number_in(line.bare[-2]) and (unit := line.unit_called(line.bare[-1])):
        line.bare, line.options = line.bare[:-2], ["--amount", f"{unit}={line.bare[-2]}", *line.options]


def _train(line: Line) -> None:
    """train Ann Kindle, train Ann INT 2, and train Ann --class Scout"""
    if line.has("--class") and "--class" in line.options[:-1] and not line.bare[1:]:
        at = line.options.index("--class")
        line.verb, line.bare = "certify", [*line.bare, line.options[at + 1]]
        del line.options[at : at + 2]
    elif line.verb == "train" and line.bare[2:] and re.fullmatch("[x+]?[1-9]", line.bare[-1]):
        line.bare[-2:] = [line.bare[-2]] * int(line.bare[-1][-1])
    elif line.verb == "train" and line.bare[1:]:
        stats = [stat for game in line.campaign.setting_history.latest.games for stat in game.stats or game.numbers]
        things = (
            []
            if match(line.bare[-1], stats)
            else line.in_catalog(" ".join(line.bare[1:])) or line.in_catalog(line.bare[-1])
        )
        if any(isinstance(each, Ability) for each in things):
            line.verb = "learn"
        elif things and _is_a_class(line, line.bare[-1]):
            line.verb = "certify"


def _check(line: Line) -> None:
    """check Ann DEX is a roll. A paper sheet's numbers have an equals sign."""
    is_paper = line.has("--from", "--adjust") or any("=" in word or number_in(word) for word in line.bare)
    is_paper = is_paper or any(map(line.unit_called, line.bare[1:])) or "level" in line.bare
    if line.bare[1:] and (line.has("--dc") or "dc" in map(key_of, line.bare) or not is_paper):
        line.verb = "roll"


def _rest(line: Line) -> None:
    """rest Ann long. In a game with no Rest action, the word means `recover`."""
    games = _games_of(line)
    rests = {"long": "", "full": ""} | {key_of(name): name for game in games for name in rests_of(game)}
    said = [word for word in line.bare if key_of(word) in (*rests, "short") and not line.characters(word)]
    line.bare = [word for word in line.bare if word not in said[:1]]
    line.options += ["--all"] * bool(said and not line.bare and not line.has("--all"))
    if said and key_of(said[0]) != "short":
        line.verb, name = "recover", rests[key_of(said[0])]
        line.options += ["--rest", name] * bool(name)
    elif games and not any(_is_its_command(game, line.verb) for game in games):
        line.verb, own = "recover", [name for name, rest in rests_of(games[0]).items() if rest]
        line.options += ["--rest", said[0]] if said else []
        line.options += ["--rest", own[0]] if len(own) == 1 and not line.has("--rest") else []
        if own and not line.has("--rest"):
            raise line.in_doubt("Which rest?", *(["recover", *line.bare, "--rest", name] for name in own))


def _attack(line: Line) -> None:
    """attack Ann Bo, in a game that has a word of its own for it"""
    for game in _games_of(line)[:1] if line.bare and line.characters(line.bare[0]) else ():
        if not _is_its_command(game, line.verb):
            line.verb = VERB_OF[own] if (own := game.counterparts.get("attack")) else "fight hit"


def _games_of(line: Line) -> list[Game[Any]]:
    """Of the characters named, or else of the players' characters."""
    listings = [each for word in line.bare for each in line.characters(word)]
    listings = listings or [each for each in line.campaign.directory.listings.values() if not each.npc]
    systems = {system_of(each.stream) for each in listings}
    return [game for game in line.campaign.setting_history.latest.games if game.system in systems]


def _is_its_command(game: Game[Any], verb: str) -> bool:
    return COMMANDS[verb].module.startswith(EXTENSIONS[game.ruleset].package)


def _level_up(line: Line) -> None:
    """level-up Ann AGI DEX Scout"""
    while line.bare[1:] and not line.characters(word := line.bare[-1]):
        stats = [stat for game in _games_of(line) for stat in game.stats or game.numbers]
        if not (flag := "--train" if match(word, stats) else "--class" if _is_a_class(line, word) else None):
            return
        line.options[:0] = [flag, line.bare.pop()]
        if line.bare[1:] and line.bare[-1] in ("train", "class", "in", "as", "and"):
            line.bare.pop()


def _is_a_class(line: Line, word: str) -> bool:
    return any(each.table.endswith(".class") for each in line.in_catalog(word))


def _pay(line: Line) -> None:
    """pay Ann 5, and pay Ann Bo 5"""
    names = {each.stream for word in takewhile("for".__ne__, line.bare) for each in line.characters(word)[:1]}
    line.verb = "give" if len(names) > 1 and "and" not in line.bare else "spend"


def _hit_points(line: Line) -> None:
    """hp Ann -3"""
    sign = line.bare[-1][:1] if line.bare else ""
    line.verb = {"-": "damage", "+": "heal"}.get(sign, "sheet")
    if line.verb != "sheet":
        line.bare[-1] = line.bare[-1][1:]
    BY_VERB[line.verb](line)


def _dice(line: Line) -> None:
    """damage Ann 2d6"""
    for at, word in enumerate(line.bare):
        if re.match(r"[0-9]*d[0-9]", word, re.IGNORECASE) and not line.characters(word):
            dice = Dice.read(word)
            line.bare[at] = str(total := max(0, dice.roll(None, None) + dice.plus))
            line.options += [] if line.has("--gm-note") else ["--gm-note", f"{dice} came to {total:,}"]


def _end_effect(line: Line) -> None:
    """effect end Ann, when she is under only one"""
    if len(line.bare) == 1 and not line.options and line.characters(line.bare[0]):
        view = GmView(line.campaign, moment_of(line.campaign, None))
        names = [each.name for each in on_sheet(view.character(view.find(line.bare[0])))]
        if names[1:]:
            raise line.in_doubt("Which effect?", *([line.verb, *line.bare, name] for name in names))
        line.bare += names


def _all_of_it(line: Line) -> None:
    """sell Ann all Pearls"""
    if line.bare[2:] and line.bare[1] == "all" and not line.has(*DATING):
        view = GmView(line.campaign, moment_of(line.campaign, None))
        owner = view.character(view.find(line.bare[0]))
        item = known_item(owner, " ".join(line.bare[2:]))
        line.bare[1:] = [str(held(owner, item) or 1), item]


def _looking(line: Line) -> None:
    """status Ann, and history alone. With a name it is one character's page, and without it is everyone's."""
    one, everyone = ("history", "log") if line.verb == "history" else ("sheet", "roster")
    if line.bare and key_of(line.bare[0]) in EVERYONE and not line.bare[1:] and not line.characters(line.bare[0]):
        line.bare = []
    if line.verb == "sheet" and line.options == ["--all"]:
        line.options = []
    if line.has_all_bare_first and (line.bare or not line.options):
        line.verb = one if line.bare else everyone
    if line.verb == "history" and line.bare[1:] and not line.characters(" ".join(line.bare)):
        line.options += ["--field", line.bare.pop()]


def _note(line: Line) -> None:
    """note list, and note add "Some text" """
    if line.bare == ["list"] and not line.has("--secret"):
        line.verb, line.bare = "journal", []
    elif len(line.bare) == 2 and line.bare[0] == "add" and " " in line.bare[1]:
        del line.bare[0]


def _undo(line: Line) -> None:
    line.bare = [] if line.bare == ["last"] else line.bare


def _start_fight(line: Line) -> None:
    """fight start 2 Goblins. With no other foe, the name of one is no title."""
    kind = " ".join(word for word in line.bare if not number_in(word))
    if not kind or line.has("--foe", "--foes", "--enemy", "--against"):
        return
    if line.has("--hp", "--value") or any(isinstance(each, FoeKind) for each in line.in_catalog(kind)):
        counts = filter(None, map(number_in, line.bare))
        line.bare, line.options = [], ["--foe", "=".join([kind, *counts]), *line.options]


def _heal(line: Line) -> None:
    """heal Ann to full"""
    _dice(line)
    if line.bare and key_of(line.bare[-1]) in ("full", "fully", "max") and not line.characters(line.bare[-1]):
        del line.bare[-2 if line.bare[-2:-1] == ["to"] else -1 :]
    line.options = [each for each in line.options if each != "--full"]


def _give(line: Line) -> None:
    """give Ann 100 xp, and give Ann Rope. With only one name, it is the GM who gives."""
    if len(line.bare) == 2 and key_of(line.bare[1]) in EVERYONE and not (line.options or line.characters(line.bare[1])):
        line.bare, line.options = line.bare[:1], ["--split"]
    if line.bare[2:] and key_of(line.bare[-1]) in ("all", "everything") and not line.characters(line.bare[-1]):
        line.bare, line.options = line.bare[:-1], [*line.options, "--everything"]
    things = [word for word in line.bare[1:] if not BARE_NUMBER.fullmatch(word)]
    if line.has("--to", "--from", "--split", "--everything", "--all") or not line.bare or not line.has_all_bare_first:
        return
    if any(map(line.characters, things)) or any(is_stash(each.stream) for each in line.characters(line.bare[0])):
        return
    if (things and all(line.unit_called(word) for word in things)) or (not things and line.has("--xp")):
        line.verb = "award"
    elif things and all(map(line.in_catalog, things)):
        line.verb = "grant"


def _reward(line: Line) -> None:
    """grant Ann 100 xp, and award Ann Rope. Amounts are awarded and items are granted, whichever word was typed."""
    things = [word for word in line.bare[1:] if not BARE_NUMBER.fullmatch(word) and word not in AND]
    things = [word for word in things if not line.characters(word)]
    has_number = any(map(BARE_NUMBER.fullmatch, line.bare[1:]))
    if not things or line.has("--unlisted", "--equip", "--replace"):
        return
    if (
        line.verb == "grant"
        and has_number
        and all(line.unit_called(each) and not line.in_catalog(each) for each in things)
    ):
        line.verb = "award"
    elif line.verb == "award" and not any(map(line.unit_called, things)) and not any(map(number_in, line.options)):
        names = [each.name for each in line.campaign.directory.listings.values()]
        if all(line.in_catalog(each) or not (has_number or suggestion(each, names)) for each in things):
            line.verb = "grant"


def _destination(line: Line) -> None:
    """deploy Ann Bo Marsh, and arrive Ann Reedwatch"""
    flag = "--to" if line.verb == "deploy" else "--at"
    names = list(takewhile(lambda word: line.characters(word) or word in (*EVERYONE, *AND), line.bare))
    place = " ".join(line.bare[len(names) :])
    if names and place and not line.has("--to", "--at", "--site", "--operation"):
        known = operations_in(line.campaign).open if flag == "--to" else line.campaign.setting_history.latest.sites()
        if by_words(place, [each.name for each in known]):
            line.bare, line.options = names, [flag, place, *line.options]
    if line.verb == "deploy":
        _operation(line)


def _mark(line: Line) -> None:
    """operation mark Marsh 1 2 complete, and operation mark Marsh --done 1"""
    if line.options and line.options[0].lstrip("-") in OUTCOMES:
        outcome, *rest = line.options
        numbers = list(takewhile(number_in, rest))
        line.bare, line.options = [*line.bare, *numbers, outcome.lstrip("-")], rest[len(numbers) :]
    if line.bare:
        line.bare[-1] = OUTCOMES.get(line.bare[-1].lower(), line.bare[-1])
    numbers = list(takewhile(lambda word: word.isdecimal() or word in AND, line.bare[-2:0:-1]))[::-1]
    if numbers[1:]:
        line.bare[-1 - len(numbers) : -1] = [" and ".join(filter(str.isdecimal, numbers))]
    _operation(line)


def _move(line: Line) -> None:
    """stash put Ann Rope, and take Ann Rope --from Chest. The stash may go unnamed if there is only one."""
    is_put, line.verb = line.verb in PUTTING, "give"
    if line.has("--from", "--to") or {"from", "to"} & set(line.bare):
        return
    stashes = [each.name for each in line.campaign.directory.listings.values() if is_stash(each.stream)]
    named = [word for word in line.bare if any(each.name in stashes for each in line.characters(word))]
    line.bare = [word for word in line.bare if word not in [*named, "in", "into"]]
    if not (named or len(stashes) == 1):
        raise InputError("Say who gives and who receives: registrar give FROM TO ITEM")
    line.options += ["--to" if is_put else "--from", " ".join(named) or stashes[0]]


def _take(line: Line) -> None:
    """take Ann Rope could as well mean taking it away."""
    if not (line.has("--from") or "from" in line.bare):
        question = "Does it come from somebody, or is it found or lost?"
        raise line.in_doubt(question, ["give", "FROM", *line.bare], ["grant", *line.bare], ["drop", *line.bare])
    line.verb = "give"


def _operation(line: Line) -> None:
    """operation close, and deploy --all. The operation may go unnamed if only one is open."""
    if line.verb == "deploy":
        is_unnamed = not line.has("--to", "--operation") and "to" not in line.bare and line.has_all_bare_first
        is_unnamed = is_unnamed and all(line.characters(each) or each in (*EVERYONE, *AND) for each in line.bare)
    else:
        is_unnamed = len(line.bare) == 2 * (line.verb == "operation mark") and line.has_all_bare_first
    if not is_unnamed or line.has("--operation"):
        return
    names = [each.name for each in operations_in(line.campaign).open]
    lead = [*line.bare, "--to"] if line.verb == "deploy" else []
    readings = [[line.verb, *lead, name, *([] if lead else line.bare)] for name in names]
    if names[1:]:
        raise line.in_doubt("Several operations are open.", *readings[:5])
    if names and not (
        line.verb == "operation mark" and set(key_of(line.bare[0]).split()) & set(key_of(names[0]).split())
    ):
        line.bare = readings[0][1:]


def _days(line: Line) -> None:
    """clock pass 1 week, which is as long as the story's calendar has it"""
    typed = " ".join(word for word in line.bare if word != "by")
    if re.search(r"(hour|minute|month|year)s?$", typed):
        raise InputError("The clock counts days and weeks. Give those, or set a date with ", SetClock, ".")
    if not (span := SPAN.fullmatch(typed)):
        return
    days = int(span["count"]) if span["count"].isdigit() else 1
    if (span["unit"] or "").lower().startswith("w"):
        if not (week := line.campaign.setting_history.clock_or_blank.calendar.weekdays):
            raise InputError("The story's calendar has no weeks. Give the number of days.")
        days *= len(week)
    line.bare = [str(days)]


BY_VERB: Mapping[str, Callable[[Line], None]] = {
    "amend": _amend,
    "train": _train,
    "spend": _train,
    "check": _check,
    "rest": _rest,
    "level-up": _level_up,
    "pay": _pay,
    "hp": _hit_points,
    "damage": _dice,
    "effect end": _end_effect,
    **dict.fromkeys(["sell", "drop"], _all_of_it),
    **dict.fromkeys(["sheet", "roster", "history"], _looking),
    "note": _note,
    "undo": _undo,
    "fight start": _start_fight,
    "attack": _attack,
    "heal": _heal,
    "give": _give,
    **dict.fromkeys(PUTTING + TAKING, _move),
    "take": _take,
    **dict.fromkeys(["award", "grant"], _reward),
    **dict.fromkeys(["deploy", "arrive"], _destination),
    **dict.fromkeys(["operation close", "operation show"], _operation),
    "operation mark": _mark,
    "clock pass": _days,
}
