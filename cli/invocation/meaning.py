"""Words that only the campaign can give a meaning, put into the form that the help gives.

`shorthand.py` does the same for all that needs no campaign. A rule here changes a line only if it has one sensible
reading. Where it has two, the rule stops and offers both.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache

from cli.invocation.habits import BY_VERB
from cli.invocation.line import Line
from cli.invocation.menu import COMMANDS, function_of
from cli.invocation.option_groups import leaves_of
from cli.invocation.shorthand import AND, BARE_NUMBER, number_in, require_few_words
from cli.invocation.wiring import takes_several
from ledger.errors import InputError
from ledger.events.corrections import Correction, Voided
from projections.basics.names import key_of, match, suggestion
from projections.engine.campaign import Campaign
from projections.engine.streams import is_stash, system_of
from projections.mechanics.party import EVERYONE

RANGE = re.compile(r"([0-9]{1,12})[-–]([0-9]{1,12})")
FOR_STASHES_TOO = ("award", "buy", "sell", "grant", "drop", "spend")


def meant(words: Sequence[str], opened: Callable[[], Campaign]) -> list[str]:
    if not words or {"--help", "-h", "--"} & set(words):
        return list(words)
    require_few_words(words)
    line = Line(words, opened)
    if own_rule := BY_VERB.get(line.verb):
        own_rule(line)
    for rule in (_entry_numbers, _everyone, _several, _remark, _units) if line.verb in COMMANDS else ():
        rule(line)
    return line.words


def _entry_numbers(line: Line) -> None:
    """amend last, and --replace 40–41"""
    if line.verb in ("void", "redate") and "last" in line.bare:
        if line.verb == "void" and _has_just_voided(line.campaign):
            raise InputError("Your last command was a void. To take it back, type registrar undo. Or give a number.")
        at = line.bare.index("last")
        line.bare[at : at + 1] = map(str, _last_command(line.campaign))
    if line.verb in ("amend", "reveal") and line.bare and not (line.verb == "reveal" and line.characters(line.bare[0])):
        line.bare[0] = _one_entry(line, line.bare[0])
    for at, flag in enumerate(line.options[:-1]):
        if flag in ("--replace", "--before"):
            line.options[at + 1] = _one_entry(line, line.options[at + 1], is_a_place=flag == "--before")


def _has_just_voided(campaign: Campaign) -> bool:
    batch = campaign.log.last_batch_of(campaign.author, before=campaign.log.head + 1)
    last = campaign.log.batch(batch)[-1].event if batch else None
    return isinstance(last, Voided) and not last.undo


def _last_command(campaign: Campaign) -> list[int]:
    """The entries that still stand of the GM's last command that has any. A void or a move is no such command."""
    batch: int | None = campaign.log.head + 1
    while batch and (batch := campaign.log.last_batch_of(campaign.author, before=batch)):
        typed = [each for each in campaign.log.batch(batch) if not (each.marks.reworks or each.seq == 1)]
        if own := [each for each in typed if not isinstance(each.event, Correction) and campaign.stands(each)]:
            return [each.seq for each in own if each.command == own[-1].command]
    raise InputError(f"{campaign.author} has no last command that still stands. Give an entry's number.")


def _one_entry(line: Line, word: str, *, is_a_place: bool = False) -> str:
    """One entry stands for all the shares of its command, but not for the other things that the command did."""
    if word.lower() == "last":
        seqs: Sequence[int] = _last_command(line.campaign)
    elif (ends := RANGE.fullmatch(word)) and 0 < int(ends[2]) - int(ends[1]) < 1000:
        seqs = range(int(ends[1]), int(ends[2]) + 1)
    else:
        return word
    leads = [*{each.version: each for each in map(line.campaign.entry, reversed(seqs))}.values()][::-1]
    own = [each for each in leads if system_of(each.stream)] or leads
    if is_a_place:
        return str(seqs[0])
    if len({each.command for each in leads}) > 1 or len({each.stream for each in own}) < len(own):
        told = (f"\n  {each.seq}  {line.campaign.setting_history.tell(each.event)}" for each in own[:10])
        raise InputError(f'"{word}" is several things. Give the number of one:', *told)
    return str(own[0].seq)


def _everyone(line: Line) -> None:
    """buy party Ration. A stash may be called Party Chest, and then the word could mean either."""
    if not line.bare or key_of(word := line.bare[0]) not in EVERYONE or "everyone" not in _inputs(line.verb):
        return
    bearers, rest = line.characters(word), line.bare[1:]
    if match(word, [each.name for each in bearers]) or (bearers and rest and line.characters(f"{word} {rest[0]}")):
        return
    takes_stash = line.verb in FOR_STASHES_TOO and not any(re.fullmatch(r"[-0-9,]*xp", each) for each in line.words)
    if rivals := [each.name for each in bearers if takes_stash or not is_stash(each.stream)]:
        question = f'"{word}" could be everyone or {rivals[0]}.'
        raise line.in_doubt(question, [line.verb, "--all", *rest], [line.verb, rivals[0], *rest])
    line.bare, line.options = rest, [*line.options, "--all"]


@cache
def _inputs(verb: str) -> set[str]:
    function = function_of(verb)
    return {each.name for each in leaves_of(function)} | ({"everyone"} if takes_several(function) else set())


@cache
def _arguments_needed(verb: str) -> int:
    return sum(not each.flag and each.declared.default is each.declared.empty for each in leaves_of(function_of(verb)))


def _several(line: Line) -> None:
    """buy Ann Bo Ration, and buy Mira Voss Ration. The names end where the first word is nobody's."""
    if not (line.bare and takes_several(function_of(line.verb))):
        return
    needed = _arguments_needed(line.verb) - 1
    if len(line.bare) == 1 + needed and "," not in line.bare[0] and "--all" not in line.options:
        return
    if line.has("--all") and line.characters(line.bare[0]) and not line.in_catalog(line.bare[0]):
        if line.verb not in ("equip", "unequip") or line.bare[1:]:
            raise InputError(f"Here --all means every character, and {line.bare[0]} is one. Give names or --all.")
        line.bare, line.options = [line.bare[0], "all"], [each for each in line.options if each != "--all"]
    if line.has("--all"):
        return
    names, rest = _listed(line, line.bare[0]), line.bare[1:]
    is_announced = line.bare[0].endswith(",")
    while len(rest) > needed and not number_in(word := rest[0]):
        if word not in AND and not is_announced and not _is_one_more(line, names, rest):
            break
        if line.characters(f"{names[-1]} {word}") and not is_announced:
            names[-1] += f" {word}"
        elif word not in AND:
            names += _listed(line, word)
        is_announced = rest.pop(0) in AND or word.endswith(",")
    line.bare = [names[0], *rest]
    line.options += [word for name in names[1:] for word in ("--also", name)]


def _listed(line: Line, word: str) -> list[str]:
    """Ann,Bo"""
    names = [each.strip() for each in word.split(",") if each.strip()]
    return names if "," in word and names and (names[1:] == [] or not line.characters(word)) else [word]


def _is_one_more(line: Line, names: list[str], rest: list[str]) -> bool:
    """An NPC's name needs an "and" before it, since loot is often called after one. A target never counts."""
    word, is_same = rest[0], bool(line.characters(f"{names[-1]} {rest[0]}"))
    players = [each for each in line.characters(word) if not (each.npc or is_stash(each.stream))]
    if not is_same and (not players or "targets" in _inputs(line.verb)):
        return False
    if rest[1:] and " " not in word and (things := line.in_catalog(word)):
        whole = line.in_catalog(f"{word} {rest[1]}")
        as_thing = [whole[0].name, *rest[2:]] if whole else ["1", things[0].name, "1", *rest[1:]]
        as_name = [*names[:-1], f"{names[-1]} {word}"] if is_same else [*names, "and", players[0].name]
        if whole or key_of(things[0].name) == key_of(word):
            question = f'"{word}" could be part of a name, or of {things[0].name}.'
            raise line.in_doubt(question, [line.verb, *names, *as_thing], [line.verb, *as_name, *rest[1:]])
    return True


def _units(line: Line) -> None:
    """award Ann 5 gp, in any unit of the campaign's own games"""
    numbers = [at for at, word in enumerate(line.bare) if BARE_NUMBER.fullmatch(word)]
    if not numbers or "other_amounts" not in _inputs(line.verb):
        return
    for at in reversed(numbers):
        number, unit = BARE_NUMBER.findall(line.bare[at])[0]
        words = [unit] if unit else line.bare[at + 1 : at + 2]
        if words and (known := line.unit_called(words[0])) and not line.characters(known):
            del line.bare[at : at + 2 - bool(unit)]
            line.options += ["--amount", f"{known}={number}"]


def _remark(line: Line) -> None:
    """award all 100 xp "Held the bridge" """
    *before, text = line.bare or [""]
    # A name that is nobody's must not pass for a note, so it has to follow the amount and read like a sentence.
    is_text = re.search(r" [a-z]", text) and any(map(BARE_NUMBER.fullmatch, before)) and before[-1] != "for"
    if is_text and line.verb in ("award", "spend", "damage", "heal") and not line.has("--note"):
        names = [each.name for each in line.campaign.directory.listings.values()] + line.foes
        if not (line.characters(text) or suggestion(text, names) or line.in_catalog(text)):
            line.options += ["--note", line.bare.pop()]
