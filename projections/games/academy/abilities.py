"""Abilities: learned with JP, used with KI."""

from collections.abc import Sequence

from attrs import evolve

from ledger.advice import Step
from ledger.errors import InputError
from ledger.events import Event
from ledger.events.holdings import ItemUsed
from projections.basics.names import key_of, match, pick_by_words
from projections.basics.terms import Term, total
from projections.basics.violations import Violation, Violations, not_enough
from projections.engine.character import Status
from projections.engine.deeds import Deed, Part, deed
from projections.engine.draft import Draft
from projections.engine.sentences import as_it_went, step_of, tell, working
from projections.games.academy.build import Learned
from projections.games.academy.cadet import RULES, Cadet, academy, cadet_called
from projections.games.academy.combat import Manner, swing
from projections.games.academy.definitions import Ability, Item
from projections.games.academy.events import AbilityLearned, AbilityUsed, AttackTaken
from projections.games.academy.rest import resting
from projections.games.academy.vocabulary import JP, REST
from projections.mechanics import acts
from projections.mechanics.acts import Action, Using
from projections.mechanics.belongings import held, known_names
from projections.mechanics.counters import gain
from projections.mechanics.pools import drain, must_be_standing, taken_from
from projections.mechanics.status import must_be_active


def learn(draft: Draft, name: str, ability: str) -> list[Deed]:
    cadet = cadet_called(draft, name)
    if match(ability, [REST]):
        return [deed(cadet.stream, AbilityLearned(REST, 0))]
    found = cadet.setting.require(Ability, ability)
    return [deed(cadet.stream, AbilityLearned(found.name, found.jp))]


def use(
    draft: Draft, name: str, thing: str, targets: Sequence[str] = (), roll: int | None = None, d20s: Sequence[int] = ()
) -> list[Deed]:
    cadet, others = cadet_called(draft, name), draft.characters(list(targets), academy(draft))
    action = using(draft, cadet, Using(thing, roll, d20s), others)
    acts.point_out_no_turn(draft, cadet)
    return [Deed(tuple(action.parts))]


def using(draft: Draft, cadet: Cadet, given: Using, targets: Sequence[Cadet]) -> Action:
    if (thing := _thing_called(cadet, given.thing)) is None:
        if targets or given.d20s:
            raise InputError(f"{REST} takes no target and no d20.")
        return resting(draft, cadet, given.roll)
    names, replaced = tuple(each.name for each in targets), draft.previous(AbilityUsed) or draft.previous(ItemUsed)
    roll = acts.rolled(thing, given.roll, replaced.roll if replaced else None)
    if isinstance(thing, Ability):
        parts, cost = [Part(cadet.stream, AbilityUsed(thing.name, cadet.ki_for(thing), names, roll))], thing.ap or None
    else:
        parts, cost = [Part(cadet.stream, acts.using_up(thing, names, roll, attacks=bool(thing.attack)))], None
    thrown = {each.stream: each.event.blow.d20 for each in draft.predecessors() if isinstance(each.event, AttackTaken)}
    d20s = acts.d20s_for(thing.name, targets, given.d20s, thrown, rolls=bool(thing.attack), attacks=bool(thing.attack))
    for target, d20 in zip(targets or [cadet], d20s, strict=True):
        if attack := thing.attack:
            manner = Manner(magical=not attack.weapon, element=attack.element, d20=d20)
            weapon = _best_weapon(cadet) if attack.weapon else None
            parts += swing(draft, cadet, target, manner, weapon, thing=Term(thing.name, attack.dam))
        parts += acts.acting_on(target, thing, roll)
    draft.outcome = draft.outcome if len(targets) == 1 else None
    return Action(parts, cost)


def _best_weapon(cadet: Cadet) -> Item | None:
    return max(cadet.values.weapons, key=lambda weapon: total(cadet.values.attacks[weapon.name]), default=None)


def _thing_called(cadet: Cadet, text: str) -> Ability | Item | None:
    """None for Rest. Of an ability and a supply with one name, it is the one that the cadet has."""
    setting = cadet.setting
    abilities = [each.name for each in setting.all(Ability)]
    name = pick_by_words(
        text, [REST, *abilities, *known_names(cadet)], "ability or supply", ("See ", Step("catalog list"), ".")
    )
    ability, item = setting.find(Ability, name), setting.find(Item, name)
    if name == REST or (ability and (key_of(name) in cadet.values.abilities or not held(cadet, name))):
        return ability
    if not (item and item.kind == "supply"):
        raise InputError(f"{name} is not a supply in the catalog. To use it up: ", Step("drop", cadet.name, name))
    return item


@RULES.check
def _can_learn(cadet: Cadet, event: AbilityLearned) -> Violations:
    yield from must_be_active(cadet, Status.PENDING)
    if event.ability == REST or key_of(event.ability) in cadet.values.abilities:
        yield Violation("already-known", f"{cadet.name} already knows {event.ability}.")
        return
    yield from not_enough(cadet.name, "JP", cadet.total(JP), event.jp)
    ability = cadet.setting.find(Ability, event.ability)
    if ability is None:
        yield Violation("not-in-catalog", f"{event.ability} is not in the catalog on {cadet.date}.")
    elif ability.class_name and (levels := cadet.build.levels_in(ability.class_name)) < ability.class_level:
        yield Violation(
            "class-eligibility",
            f"For {ability.name}, {cadet.name} needs {ability.class_name} {ability.class_level} (has {levels}).",
        )


@RULES.check
def _can_use(cadet: Cadet, event: AbilityUsed) -> Violations:
    yield from must_be_active(cadet)
    yield from must_be_standing(cadet)
    if key_of(event.ability) not in cadet.values.abilities:
        yield acts.not_known(cadet, event.ability)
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
    return evolve(event, ki=taken_from(cadet, "KI", event.ki))


@tell.register
def _learned(event: AbilityLearned) -> str:
    return f"learned {event.ability}" + (f" for {event.jp:,} JP" if event.jp else "")


@tell.register
def _used(event: AbilityUsed) -> str:
    return f"used {event.ability}{acts.on_whom(event.targets)}" + (f" for {event.ki:,} KI" if event.ki else "")


@step_of.register
def _step(event: AbilityLearned | AbilityUsed) -> Step:
    if isinstance(event, AbilityLearned):
        return Step("learn", event.ability)
    return Step("use", event.ability, *event.targets, roll=event.roll)


@working.register
def _roll(event: AbilityUsed) -> str | None:
    return None if event.roll is None else f"{event.roll:,} rolled"
