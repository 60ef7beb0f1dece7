"""Closing an operation. Its pay follows the reward and who was deployed, also when those are corrected afterwards."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import cast

from attrs import evolve

from ledger.entry import Foldable
from ledger.errors import InputError
from ledger.events import Debut, Departure, Movement
from ledger.events.campaign import OPERATION_STREAM
from ledger.events.character import Approved, Retired, Revealed
from ledger.events.holdings import Awarded
from ledger.events.story import OperationClosed, OperationOpened
from projections.basics.advice import Input, unfilled
from projections.basics.names import as_spelled, key_of, match
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.commands import Amend
from projections.engine.cursors import split
from projections.engine.deeds import Advice, Decision, Deed, Notice, joint
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.sources import Change, Sources
from projections.mechanics import sites
from projections.mechanics.counters import Award, award
from projections.mechanics.party import Who, in_every_game
from projections.mechanics.pay import is_paid, paid_by_a_release, passed_over
from projections.mechanics.places import homecoming
from projections.mechanics.sites import ApproveSite
from projections.story.objectives import is_like, operations_so_far
from projections.story.operations import CloseOperation, Operation, operations_of


def close(situation: Situation, command: CloseOperation) -> Decision:
    if command.kind and not command.site:
        raise InputError(
            Input(ApproveSite, "kind"),
            " says what a new site is. Name that with ",
            Input(CloseOperation, "site", unfilled("SITE")),
            ".",
        )
    if command.amounts and situation.circumstances.replace:
        raise InputError("An amount is an award of its own. Amend that entry, or record one with ", Award, ".")
    operation = operations_so_far(situation).called(command.operation)
    site = (yield from sites.destination(situation, command.site, command.kind)) if command.site else None
    everyone, kept = in_every_game(situation), paid_by_a_release(situation.campaign, situation.predecessors())
    party = _on(operation, everyone)
    if any(operation.reward.values()) and not command.failed:
        yield from [Notice(f"Nobody is deployed on {operation.name}, so its reward was not paid.")] * (not party)
        yield from passed_over(party, kept)
        for each in (each for each in party if is_paid(each, kept)):
            if lacking := listed(unit for unit in operation.reward if not match(unit, _share(operation, each))):
                yield Notice(f"{each.name} is paid no {lacking}, which {each.game.title} does not have.")
    for each in everyone:
        if (
            each.operation
            and key_of(each.operation) != key_of(operation.name)
            and is_like(each.operation, operation.name)
        ):
            yield Notice(
                f"{each.name} is deployed on {each.operation}, which is not {operation.name}, and stays there."
            )
    if not site and any(each.setting.rulebook(each.system).get("sites") for each in party):
        bringing = Amend(situation.first_seq, changes={"site": unfilled("SITE")}, of=CloseOperation)
        yield Advice("They are at no training site. To bring them to one: ", bringing)
    yield _closing(OperationClosed(operation.name, site, command.failed), operation, party, kept)
    if command.amounts:
        if not (names := [each.name for each in party if is_paid(each, None)]):
            raise InputError(
                f"No player's character is deployed on {operation.name}. Give the amount with ", Award, "."
            )
        yield from award(situation, Award(Who(names), command.amounts))


def _on(operation: Operation, characters: Sequence[Character]) -> list[Character]:
    return [each for each in characters if key_of(each.operation or "") == key_of(operation.name)]


def _share(operation: Operation, character: Character) -> dict[str, int]:
    """As much of the reward as their game has counters for."""
    return as_spelled(operation.reward, [each.name for each in character.game.counters])


def _closing(event: OperationClosed, operation: Operation, party: Sequence[Character], kept: set[str] | None) -> Deed:
    pays = any(operation.reward.values()) and not event.failed
    paid = [each for each in party if pays and is_paid(each, kept)]
    return joint(
        (OPERATION_STREAM, evolve(event, pays_npcs=kept is not None)),
        *((each.stream, Awarded(share)) for each in paid if (share := _share(operation, each))),
        *((each.stream, homecoming(event.site, is_paid(each, kept))) for each in party),
    )


def _closings_reached(change: Change) -> Iterator[Foldable]:
    # A closing brings back all who are on its operation, so it is no source of the next.
    touched = [] if change.is_a_reworking else change.touched
    names = {key_of(name) for each in (change.before, change.after) for name in _operations_touched(each, touched)}
    is_anyone = any(isinstance(each.event, Debut | Approved | Retired | Revealed) for each in touched)
    if names or is_anyone:
        later = change.entries_from(OPERATION_STREAM, min(each.position for each in touched))
        for entry in (each for each in later if isinstance(each.event, OperationClosed)):
            if is_anyone or key_of(cast(OperationClosed, change.after.references.event_of(entry)).name) in names:
                yield entry


def _operations_touched(campaign: Campaign, touched: list[Foldable]) -> Iterator[str]:
    """Those that these entries name, and those that a character was last sent on before them."""
    for entry in touched:
        if isinstance(entry.event, Movement):
            standing = campaign.foldable(entry.stream).standing
            earlier = map(standing.__getitem__, reversed(range(split(standing, entry.position))))
            for each in [entry, *islice((each for each in earlier if isinstance(each.event, Departure)), 1)]:
                if isinstance(event := campaign.references.event_of(each), Departure):
                    yield event.operation
        elif isinstance(entry.event, OperationOpened | OperationClosed):
            yield cast(OperationOpened | OperationClosed, campaign.references.event_of(entry)).name


def _close_again(event: OperationClosed, sources: Sources) -> Deed | None:
    campaign = sources.campaign
    standing = campaign.timeline(OPERATION_STREAM).standing
    if not (operation := operations_of(campaign, standing[: split(standing, sources.position)]).open_as(event.name)):
        return None
    everyone = [sources.folded(stream) for stream in campaign.directory.listings]
    return _closing(event, operation, _on(operation, everyone), paid_by_a_release(campaign, [sources.lead]))


SUBJECT = Subject(handlers=[close], dependents=[_closings_reached], reworks=[_close_again])
