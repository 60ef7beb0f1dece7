"""Learning abilities, and the rules for using them and items."""

from typing import Any

from attrs import evolve

from ledger.errors import Words
from ledger.events import EMPTY, Event
from ledger.events.careers import AbilityLearned, AbilityUsed
from ledger.events.holdings import ItemUsed
from projections.basics.advice import Command, Look, Page, unfilled
from projections.basics.names import pick_by_words
from projections.basics.violations import Violation, Violations
from projections.basics.wording import counted, listed
from projections.engine.character import Character, Status
from projections.engine.deeds import Decision, deed
from projections.engine.game import Game
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.streams import foe_name
from projections.engine.values import Learned
from projections.mechanics.acts import acting_in
from projections.mechanics.amounts import Amounts
from projections.mechanics.belongings import defined, goods_text, must_own, stock
from projections.mechanics.charges import must_be_charged, must_be_ready, spend_from_ability, spend_from_item
from projections.mechanics.definitions import Ability, Thing
from projections.mechanics.figures import value_for
from projections.mechanics.paying import as_paid, for_what, must_pay, pay
from projections.mechanics.pools import must_be_standing
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import Learn, Use


def learn(situation: Situation, command: Learn) -> Decision:
    character: Character = situation.character(command.character)
    setting, tables = character.setting, acting_in(character.game).abilities
    by_name = {each.name: each for cls in reversed(tables) for each in setting.all(cls)}
    if any(map(setting.all, tables[1:])):
        nouns = " or ".join(cls.table.partition(".")[2] for cls in tables)
        ability = by_name[pick_by_words(command.thing, by_name, nouns, ("See ", Page.CATALOG, "."))]
    else:
        ability = setting.require(tables[0], command.thing)
    return [deed(character.stream, learning(ability, character.game))]


def learning(ability: Ability, game: Game[Any]) -> AbilityLearned:
    return ability.learned_as(ability.name, {unit: cost for unit, cost in ability.price_in(game).items() if cost})


def _table(character: Character, event: AbilityLearned | AbilityUsed) -> type[Ability]:
    return next(cls for cls in acting_in(character.game).abilities if type(event) in (cls.learned_as, cls.used_as))


def must_be_learnable(character: Character, cls: type[Ability], name: str, price: Amounts = EMPTY) -> Violations:
    if character.knows(cls, name):
        yield Violation("already-known", f"{character.name} already knows {name}.")
        return
    yield from must_pay(character, price)
    if ability := character.setting.find(cls, name):
        yield from ability.must_qualify(character)
    else:
        yield Violation("not-in-catalog", f"{name} is not in the catalog on {character.date}.")


def _can_learn(character: Character, event: AbilityLearned) -> Violations:
    yield from must_be_active(character, Status.PENDING)
    yield from must_be_learnable(character, _table(character, event), event.ability, event.paid)


def add_ability(character: Character, cls: type[Ability], name: str, seq: int, price: Amounts = EMPTY) -> None:
    learned = Learned(cls.table, name, seq, as_paid(character, price))
    pay(character, price)
    character.learned = (*(each for each in character.learned if each.key != learned.key), learned)


def _learn(character: Character, event: AbilityLearned, seq: int) -> None:
    add_ability(character, _table(character, event), event.ability, seq, event.paid)


def must_be_able_to_use(character: Character, cls: type[Ability], name: str) -> Violations:
    if not character.knows(cls, name):
        yield Violation("not-known", f"{character.name} does not know {name}.", _way_to_use(character, name))
    elif ability := character.setting.find(cls, name):
        yield from must_be_ready(character, ability)


def _way_to_use(character: Character, name: str) -> Words:
    if not foe_name(character.stream):
        return "To learn it: ", Learn(character.name, name)
    return (
        "If it is this foe's turn and you meant a character, name them: ",
        Use(unfilled("NAME"), name),
        "\nTo see what the foe knows: ",
        Look(Page.SHEET, character.name),
    )


def _can_use(character: Character, event: AbilityUsed | ItemUsed) -> Violations:
    yield from must_be_active(character)
    yield from must_be_standing(character)
    thing: object
    if isinstance(event, AbilityUsed):
        thing = character.setting.find(cls := _table(character, event), event.ability)
        yield from must_be_able_to_use(character, cls, event.ability)
        yield from must_pay(character, event.paid)
    else:
        thing = defined(character, event.item)
        yield from must_own(character, event.item, event.quantity)
        yield from must_be_charged(character, event.item, event.charges)
    if not (isinstance(thing, Thing) and thing.targets):
        return
    if len(event.targets) > (most := value_for(character, thing.targets)):
        message = f"{thing.name} takes {counted(most, 'target')} at most, and this is {len(event.targets):,}."
        yield Violation("too-many-targets", message, size=len(event.targets) - most)


def _use_ability(character: Character, event: AbilityUsed, seq: int) -> None:
    if ability := character.setting.find(_table(character, event), event.ability):
        spend_from_ability(character, ability)
    pay(character, event.paid)


def _use_item(character: Character, event: ItemUsed, seq: int) -> None:
    if event.charges:
        spend_from_item(character, event.item, event.charges)
    if event.is_used_up:
        stock(character, event.item, -event.quantity)


def _as_paid(event: AbilityLearned | AbilityUsed, character: Character) -> Event:
    return evolve(event, paid=as_paid(character, event.paid))


def _learned(event: AbilityLearned) -> str:
    return f"learned {event.ability}{for_what(event.paid)}"


def _used(event: AbilityUsed | ItemUsed) -> str:
    on_whom = f" on {listed(event.targets)}" if event.targets else ""
    if isinstance(event, ItemUsed):
        return f"used {goods_text(event.item, event.quantity)}{on_whom}"
    return f"used {event.ability}{on_whom}{for_what(event.paid)}"


def _working(event: AbilityUsed | ItemUsed) -> str | None:
    return "; ".join(filter(None, [None if event.roll is None else f"{event.roll:,} rolled", event.working])) or None


def _command(event: AbilityLearned | AbilityUsed | ItemUsed, deed: Recalled) -> Command:
    if isinstance(event, AbilityLearned):
        return Learn(deed.name, event.ability)
    return Use(deed.name, event.item if isinstance(event, ItemUsed) else event.ability, event.targets, event.roll)


SUBJECT = Subject(
    events=[AbilityLearned, AbilityUsed, ItemUsed],
    checks=[_can_learn, _can_use],
    applies=[_learn, _use_ability, _use_item],
    sentences=[_learned, _used],
    workings=[_working],
    as_it_went=[_as_paid],
    commands=[_command],
)
