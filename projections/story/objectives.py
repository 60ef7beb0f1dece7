"""Opening an operation, marking its objectives, and closing it."""

from collections.abc import Mapping, Sequence

from ledger.advice import Blank, Option, Step, see
from ledger.errors import InputError
from ledger.events import EMPTY, Event
from ledger.events.campaign import OPERATION_STREAM
from ledger.events.holdings import Awarded
from ledger.events.story import ObjectiveMarked, OperationClosed, OperationOpened
from projections.basics import limits, wording
from projections.basics.names import by_words, key_of, nearest, words_of
from projections.engine.cursors import split
from projections.engine.deeds import Deed, deed, joint
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.mechanics import sites
from projections.mechanics.amounts import Amounts, as_options, in_units_of
from projections.mechanics.party import in_every_game
from projections.story.operations import Operations, operations_of

MOST_OBJECTIVES = 100


def open_operation(draft: Draft, name: str, objectives: Sequence[str] = (), reward: Amounts = EMPTY) -> list[Deed]:
    if len(objectives) > MOST_OBJECTIVES:
        raise InputError(f"An operation can have {MOST_OBJECTIVES} objectives, and no more.")
    texts = tuple(limits.checked_text(" ".join(each.split()), noun="text") for each in objectives)
    if not all(texts):
        raise InputError("An objective cannot be empty.")
    units = [counter.name for game in draft.setting.games if game.member.homecoming for counter in game.counters]
    paid = in_units_of("an operation's reward", reward, units) if reward else EMPTY
    reworded = _reworded(draft.previous(OperationOpened), texts)
    return [deed(OPERATION_STREAM, OperationOpened(limits.checked_name(name), texts, paid, reworded))]


def _reworded(previous: OperationOpened | None, texts: Sequence[str]) -> Mapping[str, str]:
    """New words in the place of old ones are the same objective. Where more has changed, they must be like them."""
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


def mark(draft: Draft, name: str, number: int, is_done: bool) -> list[Deed]:
    operation = _so_far(draft).called(name)
    if limits.checked_number(number, least=1) > len(operation.objectives):
        has = wording.counted(len(operation.objectives), "objective")
        raise InputError(f"{operation.name} has {has}, and no number {number}.", *see("operation show", operation.name))
    objective = operation.objectives[number - 1].text
    return [deed(OPERATION_STREAM, ObjectiveMarked(operation.name, number, objective, is_done))]


def close(
    draft: Draft, name: str, site: str | None = None, failed: bool = False, kind: str | None = None
) -> list[Deed]:
    if kind and not site:
        raise InputError(Option("kind"), " says what a new site is. Name that with ", Option("at", Blank("SITE")), ".")
    operation = _so_far(draft).called(name)
    site, approval = sites.destination(draft, site, kind) if site else (None, [])
    everyone = in_every_game(draft)
    party = [each for each in everyone if key_of(each.operation or "") == key_of(operation.name)]
    is_paid = any(operation.reward.values()) and not failed
    parts: list[tuple[str, Event]] = [(each.stream, Awarded(operation.reward)) for each in party if is_paid]
    parts += [(each.stream, each.role.homecoming(site)) for each in party if each.role.homecoming]
    if is_paid and not party:
        draft.notices.append(f"Nobody is deployed on {operation.name}, so its reward was not paid.")
    draft.notices += [
        f"{each.name} is deployed on {each.operation}, which is not {operation.name}, and stays there."
        for each in everyone
        if each.operation
        and key_of(each.operation) != key_of(operation.name)
        and _is_like(each.operation, operation.name)
    ]
    return [*approval, joint((OPERATION_STREAM, OperationClosed(operation.name, site, failed)), *parts)]


def name_for_deploying(draft: Draft, typed: str) -> str:
    """That of the open operation which is meant. Any other name is taken as typed."""
    names = [each.name for each in _so_far(draft).open]
    if len(meant := by_words(typed, names)) == 1:
        return meant[0]
    if like := [name for name in names if _is_like(typed, name)]:
        draft.notices.append(
            f"{typed} is not the open operation {wording.listed(like, 'or')}, and will not share its reward."
        )
    return typed


def _is_like(typed: str, name: str) -> bool:
    """A deployment takes any name, so one may be a slip or a part of this one."""
    return bool(nearest(typed, [name], cutoff=0.8)) or set(words_of(typed)) <= set(words_of(name))


def _so_far(draft: Draft) -> Operations:
    standing = draft.campaign.timeline(OPERATION_STREAM).standing
    return operations_of(standing[: split(standing, draft.position())])


@tell.register
def _opened(event: OperationOpened) -> str:
    reward = wording.amounts(event.reward)
    objectives = "; ".join(each.removesuffix(".") for each in event.objectives)
    return (
        f"opened the operation {event.name}" + (reward and f", for {reward} each") + (objectives and f": {objectives}")
    )


@tell.register
def _marked(event: ObjectiveMarked) -> str:
    return f"marked an objective of {event.name} {'done' if event.is_done else 'failed'}: {event.objective}"


@tell.register
def _closed(event: OperationClosed) -> str:
    return f"closed the operation {event.name}" + (", which failed" if event.failed else "")


@step_of.register
def _step(event: OperationOpened | ObjectiveMarked | OperationClosed) -> Step:
    match event:
        case OperationOpened(name, objectives, reward):
            return Step("operation open", name, objective=objectives or None, **as_options(reward))
        case ObjectiveMarked(name, number, _, is_done):
            return Step("operation mark", name, number, "done" if is_done else "failed")
    return Step("operation close", event.name, at=event.site, failed=event.failed)
