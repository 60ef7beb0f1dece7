"""Changing what was written at enrollment."""

from collections.abc import Mapping
from copy import copy

from attrs import evolve

from ledger.errors import InputError
from projections.characters.status import ACTIVE, PENDING, REJECTED, must_be_active
from projections.games.academy.advancement import over_training_cap, with_class_levels
from projections.games.academy.cadet import RULES, Cadet
from projections.games.academy.deployment import must_be_in_training
from projections.games.academy.enrollment import must_be_a_squad, must_be_fair, points_from, read_squad
from projections.games.academy.events import Revised
from projections.games.academy.vocabulary import NO_ELEMENT, STATS, species_title
from projections.rules.findings import Breaches
from projections.words.sentences import tell
from projections.words.wording import listed


def revise(cadet: Cadet, wanted: Revised, scores_are_final: bool) -> Revised:
    """Of what is wanted, only what differs from the sheet."""
    build = cadet.build
    points = points_from(wanted.points, wanted.species or build.species, scores_are_final, cadet.setting)
    event = Revised(
        name=_if_new(wanted.name, cadet.name),
        squad=_if_new(wanted.squad and read_squad(wanted.squad, cadet.setting), build.squad),
        species=_if_new(wanted.species, build.species),
        element=_if_new(wanted.element, cadet.element or NO_ELEMENT),
        points={stat: score for stat, score in points.items() if score != build.points[stat]},
        profile={key: text for key, text in wanted.profile.items() if text != cadet.profile.get(key, "")},
    )
    if event == Revised() and cadet.status != REJECTED:
        raise InputError(f"That changes nothing on {cadet.name}'s sheet. See registrar revise --help.")
    return event


def _if_new(wanted: str | None, current: str) -> str | None:
    return None if wanted == current else wanted


@RULES.check
def _can_revise(cadet: Cadet, event: Revised) -> Breaches:
    yield from must_be_active(cadet, PENDING, REJECTED)
    if cadet.status == ACTIVE and evolve(event, name=None, profile={}) != Revised():
        yield from must_be_in_training(cadet, "change species, squad, element or points")
    if event.squad:
        yield from must_be_a_squad(event.squad, cadet.setting)
    revised = copy(cadet)
    _revise(revised, event, 0)
    if event.points:
        yield from must_be_fair(cadet.name, revised.build.points, cadet.carried_training, cadet.setting)
    for stat in STATS:
        is_trained = cadet.carried_training or any(each.stat == stat for each in cadet.build.training)
        if is_trained and (score := revised.numbers.trained_score(stat)) > cadet.numbers.trained_score(stat):
            yield from over_training_cap(cadet.name, stat, score, cadet.setting)


@RULES.apply
def _revise(cadet: Cadet, event: Revised, seq: int) -> None:
    build = cadet.build
    if event.squad:
        build = with_class_levels(with_class_levels(build, build.squad, -1), event.squad, 1)._replace(squad=event.squad)
    if event.species:
        build = build._replace(species=event.species, species_entry=seq)
    if event.points:
        build = build._replace(points={**build.points, **event.points}, points_entry=seq)
    if event.element:
        cadet.element = None if event.element == NO_ELEMENT else event.element
    cadet.build, cadet.name = build, event.name or cadet.name
    cadet.profile = {key: text for key, text in {**cadet.profile, **event.profile}.items() if text}
    if cadet.status == REJECTED:
        cadet.status = PENDING


@tell.register
def _revised(event: Revised) -> str:
    changes: Mapping[str, object] = {
        f"name (now {event.name})": event.name,
        f"squad (now {event.squad})": event.squad,
        f"species (now {species_title(event.species or '')})": event.species,
        f"element (now {event.element})": event.element,
        "starting points": event.points,
    } | dict.fromkeys(event.profile, True)
    revised = listed(phrase for phrase, changed in changes.items() if changed)
    return f"revised {revised}" if revised else "submitted the sheet again"
