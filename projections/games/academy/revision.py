"""Changing what was written at enrollment."""

from copy import copy

from attrs import evolve

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import Command, Help, see
from projections.basics.violations import Violations
from projections.engine.character import Status
from projections.engine.deeds import Decision, Notice, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.academy.advancement import with_class_levels
from projections.games.academy.cadet import Cadet, cadet_called
from projections.games.academy.class_limits import must_keep_abilities, notices_of_lost_gear, put_gear_away
from projections.games.academy.commands import CadetRevision
from projections.games.academy.events import Revised
from projections.games.academy.house_rules import TRAINING_CAP
from projections.games.academy.starting import must_be_a_squad, must_be_legal_points, points_from, read_squad
from projections.games.academy.training_sites import must_be_in_training
from projections.games.academy.vocabulary import NO_ELEMENT, STATS, read_element, read_species, species_title
from projections.mechanics.levels import over_training_cap
from projections.mechanics.status import must_be_active, rewrite, told_changes, told_revision
from projections.mechanics.verbs import Revise, own_choices


def revise(situation: Situation, command: Revise) -> Decision:
    """Records only what differs from the sheet."""
    cadet, wanted = cadet_called(situation, command.character), own_choices(command.choices, CadetRevision)
    build, species = cadet.build, wanted.species and read_species(wanted.species)
    points = points_from(wanted.scores, species or build.species, wanted.scores_are_final, cadet.setting)
    event = Revised(
        name=_if_new(command.name and limits.checked_name(command.name), cadet.name),
        squad=_if_new(wanted.squad and read_squad(wanted.squad, cadet.setting), build.squad),
        species=_if_new(species, build.species),
        element=_if_new(wanted.element and read_element(wanted.element), cadet.element or NO_ELEMENT),
        points={stat: score for stat, score in points.items() if score != build.points[stat]},
        profile={
            key: text
            for key, text in limits.checked_profile(command.profile).items()
            if text != cadet.profile.get(key, "")
        },
    )
    if event == Revised() and cadet.status is not Status.REJECTED:
        raise InputError(f"That changes nothing on {cadet.name}'s sheet.", *see(Help(Revise)))
    yield from map(Notice, notices_of_lost_gear(cadet, event))
    yield deed(cadet.stream, event)


def _if_new(wanted: str | None, current: str) -> str | None:
    return None if wanted == current else wanted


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
        yield from must_be_legal_points(cadet.name, revised.build.points, cadet.carried_training, cadet.setting)
    for stat in STATS:
        is_trained = cadet.carried_training or any(each.stat == stat for each in cadet.build.training)
        if is_trained and (score := revised.values.trained_score(stat)) > cadet.values.trained_score(stat):
            yield from over_training_cap(cadet.name, stat, score, cadet.setting[TRAINING_CAP])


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


def _revised(event: Revised) -> str:
    changed = {
        "squad": event.squad,
        "species": event.species and species_title(event.species),
        "element": event.element,
    }
    told = told_changes({key: new for key, new in changed.items() if new})
    told += [*["starting points"] * bool(event.points), *event.profile]
    return told_revision(event.name, told) or "submitted the sheet again"


def _command(event: Revised, deed: Recalled) -> Command:
    choices = CadetRevision(squad=event.squad, species=event.species, element=event.element, scores=event.points)
    return Revise(deed.name, event.name, event.profile, choices=[choices])


SUBJECT = Subject(
    events=[Revised],
    checks=[_can_revise],
    applies=[_revise],
    sentences=[_revised],
    commands=[_command],
)
