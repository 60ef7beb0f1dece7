"""Abilities: learned with JP, used with KI."""

from collections.abc import Sequence

from attrs import evolve

from ledger.errors import InputError
from ledger.events import Event
from ledger.events.holdings import ItemUsed
from projections.basics.advice import Command, Page
from projections.basics.names import key_of, match, pick_by_words
from projections.basics.terms import Term, total
from projections.basics.violations import Violation, Violations, not_enough
from projections.engine.character import Status
from projections.engine.deeds import Decision, Notice, Part, Result, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.fights.commands import UseInFight
from projections.fights.turns import use_without_a_turn
from projections.games.academy.build import Learned
from projections.games.academy.cadet import Cadet, academy, cadet_called
from projections.games.academy.combat import swing
from projections.games.academy.commands import Manner
from projections.games.academy.definitions import Ability, Item
from projections.games.academy.events import AbilityLearned, AbilityUsed, AttackTaken
from projections.games.academy.rest import resting
from projections.games.academy.vocabulary import JP, REST
from projections.mechanics import acts
from projections.mechanics.acts import Action
from projections.mechanics.belongings import held, known_names
from projections.mechanics.counters import gain
from projections.mechanics.pools import drain, must_be_standing, taken_from
from projections.mechanics.status import must_be_active
from projections.mechanics.trade import Drop
from projections.mechanics.verbs import Learn, Use


def learn(situation: Situation, command: Learn) -> Decision:
    cadet = cadet_called(situation, command.character)
    if match(command.thing, [REST]):
        return [deed(cadet.stream, AbilityLearned(REST, 0))]
    found = cadet.setting.require(Ability, command.thing)
    return [deed(cadet.stream, AbilityLearned(found.name, found.jp))]


def use(situation: Situation, command: Use) -> Decision:
    cadet = cadet_called(situation, command.character)
    others = situation.characters(list(command.targets), academy(situation))
    return use_without_a_turn(situation, cadet, using(situation, cadet, command, others))


def using(situation: Situation, cadet: Cadet, given: Use | UseInFight, targets: Sequence[Cadet]) -> Action:
    if (thing := _thing_called(cadet, given.thing)) is None:
        if targets or given.d20s:
            raise InputError(f"{REST} takes no target and no d20.")
        return resting(situation, cadet, given.roll)
    names, replaced = (
        tuple(each.name for each in targets),
        situation.previous(AbilityUsed) or situation.previous(ItemUsed),
    )
    roll = acts.rolled(thing, given.roll, replaced.roll if replaced else None)
    if isinstance(thing, Ability):
        parts, cost = [Part(cadet.stream, AbilityUsed(thing.name, cadet.ki_for(thing), names, roll))], thing.ap or None
    else:
        parts, cost = [Part(cadet.stream, acts.using_up(thing, names, roll, attacks=bool(thing.attack)))], None
    thrown = {
        each.stream: each.event.blow.d20 for each in situation.predecessors() if isinstance(each.event, AttackTaken)
    }
    d20s = acts.d20s_for(thing.name, targets, given.d20s, thrown, rolls=bool(thing.attack), attacks=bool(thing.attack))
    remarks: Sequence[Notice | Result] = ()
    for target, d20 in zip(targets or [cadet], d20s, strict=True):
        if attack := thing.attack:
            manner = Manner(magical=not attack.weapon, element=attack.element, d20=d20)
            weapon = _best_weapon(cadet) if attack.weapon else None
            swung, _, remarks = swing(situation, cadet, target, manner, weapon, thing=Term(thing.name, attack.dam))
            parts += swung
        parts += acts.acting_on(target, thing, roll)
    return Action(parts, cost, remarks if len(targets) == 1 else ())


def _best_weapon(cadet: Cadet) -> Item | None:
    return max(cadet.values.weapons, key=lambda weapon: total(cadet.values.attacks[weapon.name]), default=None)


def _thing_called(cadet: Cadet, text: str) -> Ability | Item | None:
    """None for Rest. Of an ability and a supply with one name, it is the one that the cadet has."""
    setting = cadet.setting
    abilities = [each.name for each in setting.all(Ability)]
    name = pick_by_words(
        text, [REST, *abilities, *known_names(cadet)], "ability or supply", ("See ", Page.CATALOG, ".")
    )
    ability, item = setting.find(Ability, name), setting.find(Item, name)
    if name == REST or (ability and (key_of(name) in cadet.values.abilities or not held(cadet, name))):
        return ability
    if not (item and item.kind == "supply"):
        raise InputError(f"{name} is not a supply in the catalog. To use it up: ", Drop(cadet.name, name))
    return item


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


def _can_use(cadet: Cadet, event: AbilityUsed) -> Violations:
    yield from must_be_active(cadet)
    yield from must_be_standing(cadet)
    if key_of(event.ability) not in cadet.values.abilities:
        yield acts.not_known(cadet, event.ability)
    yield from not_enough(cadet.name, "KI", cadet.current("KI"), event.ki)


def _learn(cadet: Cadet, event: AbilityLearned, seq: int) -> None:
    paid = min(cadet.total(JP), event.jp)
    gain(cadet, {JP: -paid})
    learned = {key_of(event.ability): Learned(event.ability, paid, seq)}
    cadet.build = cadet.build._replace(learned={**cadet.build.learned, **learned})


def _use(cadet: Cadet, event: AbilityUsed, seq: int) -> None:
    drain(cadet, "KI", event.ki)


def _for_what_there_was(event: AbilityLearned | AbilityUsed, cadet: Cadet) -> Event:
    if isinstance(event, AbilityLearned):
        return evolve(event, jp=min(event.jp, cadet.total(JP)))
    return evolve(event, ki=taken_from(cadet, "KI", event.ki))


def _learned(event: AbilityLearned) -> str:
    return f"learned {event.ability}" + (f" for {event.jp:,} JP" if event.jp else "")


def _used(event: AbilityUsed) -> str:
    return f"used {event.ability}{acts.on_whom(event.targets)}" + (f" for {event.ki:,} KI" if event.ki else "")


def _command(event: AbilityLearned | AbilityUsed, deed: Recalled) -> Command:
    if isinstance(event, AbilityLearned):
        return Learn(deed.name, event.ability)
    return Use(deed.name, event.ability, event.targets, event.roll)


def _roll(event: AbilityUsed) -> str | None:
    return None if event.roll is None else f"{event.roll:,} rolled"


SUBJECT = Subject(
    events=[AbilityLearned, AbilityUsed],
    checks=[_can_learn, _can_use],
    applies=[_learn, _use],
    sentences=[_learned, _used],
    workings=[_roll],
    as_it_went=[_for_what_there_was],
    commands=[_command],
)
