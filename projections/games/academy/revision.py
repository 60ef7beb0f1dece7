"""Changing what was written at enrollment."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from attrs import evolve, frozen

from ledger.advice import Step, see
from ledger.errors import InputError
from ledger.events import EMPTY
from projections.basics import limits
from projections.basics.violations import Violations
from projections.engine.character import Status
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.games.academy.advancement import over_training_cap, with_class_levels
from projections.games.academy.cadet import RULES, Cadet, cadet_called
from projections.games.academy.deployment import must_be_in_training
from projections.games.academy.events import Revised
from projections.games.academy.lost_classes import must_keep_abilities, news_of_gear, put_gear_away
from projections.games.academy.starting import must_be_a_squad, must_be_fair, points_from, read_squad
from projections.games.academy.vocabulary import NO_ELEMENT, STATS, read_element, read_species, species_title
from projections.mechanics.amounts import as_options
from projections.mechanics.status import must_be_active, rewrite, told_revision


@frozen(kw_only=True)
class Revision:
    """What is left out stays as it is."""

    name: str | None = None
    squad: str | None = None
    species: str | None = None
    element: str | None = None
    points: Mapping[str, int] = EMPTY
    scores_are_final: bool = False
    profile: Mapping[str, str] = EMPTY


def revise(draft: Draft, name: str, wanted: Revision) -> list[Deed]:
    """Of what is wanted, only what differs from the sheet."""
    cadet = cadet_called(draft, name)
    build, species = cadet.build, wanted.species and read_species(wanted.species)
    points = points_from(wanted.points, species or build.species, wanted.scores_are_final, cadet.setting)
    event = Revised(
        name=_if_new(wanted.name and limits.checked_name(wanted.name), cadet.name),
        squad=_if_new(wanted.squad and read_squad(wanted.squad, cadet.setting), build.squad),
        species=_if_new(species, build.species),
        element=_if_new(wanted.element and read_element(wanted.element), cadet.element or NO_ELEMENT),
        points={stat: score for stat, score in points.items() if score != build.points[stat]},
        profile={
            key: text
            for key, text in limits.checked_profile(wanted.profile).items()
            if text != cadet.profile.get(key, "")
        },
    )
    if event == Revised() and cadet.status is not Status.REJECTED:
        raise InputError(f"That changes nothing on {cadet.name}'s sheet.", *see("revise", help=True))
    draft.notices += news_of_gear(cadet, event)
    return [deed(cadet.stream, event)]


def _if_new(wanted: str | None, current: str) -> str | None:
    return None if wanted == current else wanted


@RULES.check
def _can_revise(cadet: Cadet, event: Revised) -> Violations:
    yield from must_be_active(cadet, Status.PENDING, Status.REJECTED)
    if cadet.status is Status.ACTIVE and evolve(event, name=None, profile={}) != Revised():
        yield from must_be_in_training(cadet, "change species, squad, element or points")
    if event.squad:
        yield from must_be_a_squad(event.squad, cadet.setting)
    revised = copy(cadet)
    _revise(revised, event, 0)
    if not event.keeps_all:
        yield from must_keep_abilities(cadet, revised)
    if event.points:
        yield from must_be_fair(cadet.name, revised.build.points, cadet.carried_training, cadet.setting)
    for stat in STATS:
        is_trained = cadet.carried_training or any(each.stat == stat for each in cadet.build.training)
        if is_trained and (score := revised.values.trained_score(stat)) > cadet.values.trained_score(stat):
            yield from over_training_cap(cadet.name, stat, score, cadet.setting)


@RULES.apply
def _revise(cadet: Cadet, event: Revised, seq: int) -> None:
    before, build = copy(cadet), cadet.build
    if event.squad:
        build = with_class_levels(with_class_levels(build, build.squad, -1), event.squad, 1)._replace(squad=event.squad)
    if event.species:
        build = build._replace(species=event.species, species_entry=seq)
    if event.points:
        build = build._replace(points={**build.points, **event.points}, points_entry=seq)
    if event.element:
        cadet.element = None if event.element == NO_ELEMENT else event.element
    cadet.build = build
    if event.squad and not event.keeps_all:
        put_gear_away(before, cadet)
    rewrite(cadet, event.name, event.profile)
    if cadet.status is Status.REJECTED:
        cadet.status = Status.PENDING


@tell.register
def _revised(event: Revised) -> str:
    changes: Mapping[str, object] = {
        f"squad (now {event.squad})": event.squad,
        f"species (now {species_title(event.species or '')})": event.species,
        f"element (now {event.element})": event.element,
        "starting points": event.points,
    } | dict.fromkeys(event.profile, True)
    revised = [phrase for phrase, changed in changes.items() if changed]
    return told_revision(event.name, revised) or "submitted the sheet again"


@step_of.register
def _step(event: Revised) -> Step:
    choices: dict[str, Any] = {**as_options(event.points), **event.profile}
    return Step("revise", name=event.name, squad=event.squad, species=event.species, element=event.element, **choices)
