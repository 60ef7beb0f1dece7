"""Opening an operation and marking its objectives."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import reduce

from attrs import evolve

from ledger.errors import InputError
from ledger.events import EMPTY
from ledger.events.campaign import OPERATION_STREAM
from ledger.events.story import ObjectiveMarked, OperationClosed, OperationOpened
from projections.basics import limits, wording
from projections.basics.advice import Command, Input, Look, Page, see
from projections.basics.names import by_words, key_of, nearest, pick_by_words, words_of
from projections.basics.violations import Finding
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.cursors import split
from projections.engine.deeds import Deciding, Decision, Notice, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics.amounts import by_unit_key, in_smallest, in_units_of
from projections.mechanics.party import party_game
from projections.story.operations import (
    CloseOperation,
    MarkObjective,
    OpenOperation,
    Operations,
    Outcome,
    operations_in,
    operations_of,
)

MOST_OBJECTIVES = 100


def open_operation(situation: Situation, command: OpenOperation) -> Decision:
    if len(command.objectives) > MOST_OBJECTIVES:
        raise InputError(f"An operation can have {MOST_OBJECTIVES} objectives, and no more.")
    texts = tuple(limits.checked_text(" ".join(each.split()), noun="text") for each in command.objectives)
    if not all(texts):
        raise InputError("An objective cannot be empty.")
    # Where two games spell a counter differently, the party's game comes last and wins.
    games = sorted(situation.setting.games, key=lambda game: game is party_game(situation))
    units = {key_of(counter.name): counter.name for game in games for counter in game.counters}
    reward = reduce(in_smallest, reversed(games), command.reward)
    paid = in_units_of("an operation's reward", reward, [*units.values()]) if command.reward else EMPTY
    reworded = _reworded(situation.previous(OperationOpened), texts)
    return [deed(OPERATION_STREAM, OperationOpened(limits.checked_name(command.name), texts, paid, reworded))]


def _reworded(previous: OperationOpened | None, texts: Sequence[str]) -> Mapping[str, str]:
    """Maps old objectives to their new wording. One changed text is matched by its place, and several by likeness."""
    if previous is None:
        return EMPTY
    old, now = previous.objectives, {}
    gone, added = [each for each in old if each not in texts], [each for each in texts if each not in old]
    for text in gone:
        in_its_place = texts[old.index(text)] if len(gone) == 1 and len(old) == len(texts) else None
        heir = in_its_place if in_its_place in added else nearest(text, added, cutoff=0.8)
        if heir and nearest(heir, gone, cutoff=0) == text:
            now[text] = heir
    every = {first: now.get(last, last) for first, last in previous.reworded.items()} | now
    return {first: last for first, last in every.items() if first not in texts} or EMPTY


def mark(situation: Situation, command: MarkObjective) -> Decision:
    operation = operations_so_far(situation).called(command.operation)
    texts, number = [each.text for each in operation.objectives], command.number
    if number == "all" or re.fullmatch(r"[0-9]{1,9}( and [0-9]{1,9})+", str(number)):
        still_open = [each.number for each in operation.objectives if each.status is Outcome.OPEN]
        numbers = still_open if number == "all" else map(int, str(number).split(" and "))
        deeds = [deed for each in numbers for deed in mark(situation, evolve(command, number=each))]
        return deeds or [Notice(f"{operation.name} has no open objective.")]
    if isinstance(number, str):
        advice = "See ", Look(Page.OPERATION, operation.name), "."
        number = 1 + texts.index(pick_by_words(number, texts, "objective", advice))
    if limits.checked_number(number, least=1) > len(operation.objectives):
        has = wording.counted(len(operation.objectives), "objective")
        raise InputError(
            f"{operation.name} has {has}, and no number {number}.", *see(Look(Page.OPERATION, operation.name))
        )
    marked = ObjectiveMarked(operation.name, number, texts[number - 1], command.outcome is Outcome.DONE)
    return [deed(OPERATION_STREAM, marked)]


def name_for_deploying(situation: Situation, typed: str) -> Deciding[str]:
    """The full name of the open operation that was meant. Any other name is taken as typed."""
    operations = operations_so_far(situation)
    names = [each.name for each in operations.open]
    if len(meant := by_words(typed, names)) == 1:
        return meant[0]
    if closings := [each.closing.seq for each in operations if each.closing and key_of(each.name) == key_of(typed)]:
        closed, before = f"{typed} was closed by entry {closings[-1]}", Input(Circumstances, "before", closings[-1])
        yield Notice(f"{closed}, so this deployment is not paid. If they went then, undo this and add ", before, ".")
    if like := [name for name in names if is_like(typed, name)]:
        yield Notice(f"{typed} is not the open operation {wording.listed(like, 'or')}, and will not share its reward.")
    return typed


def is_like(typed: str, name: str) -> bool:
    """A deployment takes any name, so one may be a slip or a part of this one."""
    return bool(nearest(typed, [name], cutoff=0.8)) or set(words_of(typed)) <= set(words_of(name))


def operations_so_far(situation: Situation) -> Operations:
    standing = situation.campaign.timeline(OPERATION_STREAM).standing
    return operations_of(situation.campaign, standing[: split(standing, situation.position())])


def _audit(campaign: Campaign, streams: Collection[str]) -> list[Finding]:
    return operations_in(campaign).findings if OPERATION_STREAM in streams else []


def _opened(event: OperationOpened) -> str:
    reward = wording.amounts(event.reward)
    objectives = "; ".join(each.removesuffix(".") for each in event.objectives)
    return (
        f"opened the operation {event.name}" + (reward and f", for {reward} each") + (objectives and f": {objectives}")
    )


def _marked(event: ObjectiveMarked) -> str:
    return f"marked an objective of {event.name} {'done' if event.is_done else 'failed'}: {event.objective}"


def _closed(event: OperationClosed) -> str:
    return f"closed the operation {event.name}" + (", which failed" if event.failed else "")


def _command(event: OperationOpened | ObjectiveMarked | OperationClosed, deed: Recalled) -> Command:
    match event:
        case OperationOpened(name, objectives, reward):
            return OpenOperation(name, objectives, by_unit_key(reward))
        case ObjectiveMarked(name, number, _, is_done):
            return MarkObjective(name, number, Outcome.DONE if is_done else Outcome.FAILED)
    return CloseOperation(event.name, event.site, event.failed)


SUBJECT = Subject(
    events=[OperationOpened, ObjectiveMarked, OperationClosed],
    handlers=[open_operation, mark],
    sentences=[_opened, _marked, _closed],
    audits=[_audit],
    commands=[_command],
)
