"""Abilities: learned with JP, used with KI."""

from attrs import evolve

from ledger.advice import Step
from ledger.events import Event
from projections.characters.character import Status
from projections.characters.counters import gain
from projections.characters.pools import drain
from projections.characters.status import must_be_active
from projections.games.academy.build import Learned
from projections.games.academy.cadet import RULES, Cadet, cadet_called
from projections.games.academy.definitions import Ability
from projections.games.academy.events import AbilityLearned, AbilityUsed
from projections.games.academy.rest import rest
from projections.games.academy.vocabulary import JP, REST
from projections.recording.deeds import Deed, deed
from projections.recording.draft import Draft
from projections.rules.findings import Breach, Breaches, not_enough
from projections.words.names import key_of, match
from projections.words.sentences import as_it_went, step_of, tell


def learn(draft: Draft, name: str, ability: str) -> list[Deed]:
    cadet = cadet_called(draft, name)
    if match(ability, [REST]):
        return [deed(cadet.stream, AbilityLearned(REST, 0))]
    found = cadet.setting.require(Ability, ability)
    return [deed(cadet.stream, AbilityLearned(found.name, found.jp))]


def use(draft: Draft, name: str, ability: str) -> list[Deed]:
    if match(ability, [REST]):
        return rest(draft, name)
    cadet = cadet_called(draft, name)
    found = cadet.setting.require(Ability, ability)
    return [deed(cadet.stream, AbilityUsed(found.name, found.ki))]


@RULES.check
def _can_learn(cadet: Cadet, event: AbilityLearned) -> Breaches:
    yield from must_be_active(cadet, Status.PENDING)
    if event.ability == REST or key_of(event.ability) in cadet.values.abilities:
        yield Breach("already-known", f"{cadet.name} already knows {event.ability}.")
        return
    yield from not_enough(cadet.name, "JP", cadet.total(JP), event.jp)
    ability = cadet.setting.find(Ability, event.ability)
    if ability is None:
        yield Breach("not-in-catalog", f"{event.ability} is not in the catalog on {cadet.date}.")
    elif ability.class_name and (levels := cadet.build.levels_in(ability.class_name)) < ability.class_level:
        yield Breach(
            "class-eligibility",
            f"For {ability.name}, {cadet.name} needs {ability.class_name} {ability.class_level} (has {levels}).",
        )


@RULES.check
def _can_use(cadet: Cadet, event: AbilityUsed) -> Breaches:
    yield from must_be_active(cadet)
    if key_of(event.ability) not in cadet.values.abilities:
        way_out = "To learn it: ", Step("learn", cadet.name, event.ability)
        yield Breach("not-known", f"{cadet.name} does not know {event.ability}.", way_out)
    yield from not_enough(cadet.name, "KI", cadet.current("KI"), event.ki)


@RULES.apply
def _learn(cadet: Cadet, event: AbilityLearned, seq: int) -> None:
    paid = min(cadet.total(JP), event.jp)
    gain(cadet, {JP: -paid})
    learned = {key_of(event.ability): Learned(event.ability, paid, seq)}
    cadet.build = cadet.build._replace(learned={**cadet.build.learned, **learned})


@RULES.apply
def _use(cadet: Cadet, event: AbilityUsed, seq: int) -> None:
    drain(cadet, "KI", event.ki)


@as_it_went.register
def _for_what_there_was(event: AbilityLearned | AbilityUsed, cadet: Cadet) -> Event:
    if isinstance(event, AbilityLearned):
        return evolve(event, jp=min(event.jp, cadet.total(JP)))
    return evolve(event, ki=min(event.ki, cadet.current("KI")))


@tell.register
def _learned(event: AbilityLearned) -> str:
    return f"learned {event.ability}" + (f" for {event.jp:,} JP" if event.jp else "")


@tell.register
def _used(event: AbilityUsed) -> str:
    return f"used {event.ability}" + (f" for {event.ki:,} KI" if event.ki else "")


@step_of.register
def _step(event: AbilityLearned | AbilityUsed) -> Step:
    return Step("learn" if isinstance(event, AbilityLearned) else "use", event.ability)
