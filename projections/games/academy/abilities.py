"""Abilities: learned with JP, used with KI."""

from projections.characters.pools import drained
from projections.characters.status import PENDING, must_be_active
from projections.games.academy.build import Learned
from projections.games.academy.cadet import RULES, Cadet
from projections.games.academy.condition import rest
from projections.games.academy.definitions import Ability
from projections.games.academy.events import AbilityLearned, AbilityUsed, Rested
from projections.games.academy.vocabulary import REST
from projections.rules.findings import Breach, Breaches, not_enough
from projections.words.names import key_of, match, quoted
from projections.words.sentences import tell


def learn(cadet: Cadet, name: str) -> AbilityLearned:
    if match(name, [REST]):
        return AbilityLearned(REST, 0)
    ability = cadet.setting.require(Ability, name)
    return AbilityLearned(ability.name, ability.jp)


def use(cadet: Cadet, name: str, replaced_rest: Rested | None) -> AbilityUsed | Rested:
    if match(name, [REST]):
        return rest(cadet, None, replaced_rest)
    ability = cadet.setting.require(Ability, name)
    return AbilityUsed(ability.name, ability.ki)


@RULES.check
def _can_learn(cadet: Cadet, event: AbilityLearned) -> Breaches:
    yield from must_be_active(cadet, PENDING)
    if event.ability == REST or key_of(event.ability) in cadet.numbers.abilities:
        yield Breach("already-known", f"{cadet.name} already knows {event.ability}.")
        return
    yield from not_enough(cadet.name, "JP", cadet.jp, event.jp)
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
    if key_of(event.ability) not in cadet.numbers.abilities:
        way_out = f"To learn it: registrar learn {quoted(cadet.name)} {quoted(event.ability)}"
        yield Breach("not-known", f"{cadet.name} does not know {event.ability}.", way_out)
    yield from not_enough(cadet.name, "KI", cadet.current("KI"), event.ki)


@RULES.apply
def _learn(cadet: Cadet, event: AbilityLearned, seq: int) -> None:
    paid = min(cadet.jp, event.jp)
    cadet.jp -= paid
    learned = {key_of(event.ability): Learned(event.ability, paid, seq)}
    cadet.build = cadet.build._replace(learned={**cadet.build.learned, **learned})


@RULES.apply
def _use(cadet: Cadet, event: AbilityUsed, seq: int) -> None:
    cadet.losses = drained(cadet.losses, "KI", cadet.numbers["KI"], event.ki)


@tell.register
def _learned(event: AbilityLearned) -> str:
    return f"learned {event.ability}" + (f" for {event.jp:,} JP" if event.jp else "")


@tell.register
def _used(event: AbilityUsed) -> str:
    return f"used {event.ability}" + (f" for {event.ki:,} KI" if event.ki else "")
