"""The forms on which a player asks. Their options come only from the offers that are given."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from projections.basics.advice import Amount, unfilled
from projections.basics.formulas import symbol_of
from projections.basics.names import key_of
from projections.engine.character import Character, Status
from projections.engine.game import Game
from projections.engine.setting import Setting
from projections.engine.streams import is_stash
from projections.fights.commands import Assist, Hit, PassTurn, RestInFight, UseInFight
from projections.fights.fighting import fighting_in
from projections.mechanics.asking import Asking, Form, Kind, Option, Question
from projections.mechanics.definitions import Ability, Item
from projections.mechanics.equipment import Equip, Unequip
from projections.mechanics.gifts import Give
from projections.mechanics.offers import Offer, Shelf
from projections.mechanics.trade import Buy, Drop, Sell
from projections.mechanics.verbs import Learn, LevelUp, Revise, Use, Verbs
from projections.story.noting import WriteNote
from projections.views.board import Board
from projections.views.options import Choice, offers_in, options, public
from projections.views.own_characters import holdings_of
from projections.views.view import View

BLANK = unfilled("")
QUANTITY = Question("How many", "quantity", Kind.NUMBER, least=1, start=1)
ROLL = Question("Its dice, added up", "roll", Kind.DIE, least=1)
D20S = Question("d20 for each target", "d20s", Kind.DICE)


class Catalog(NamedTuple):
    """The offers that are not secret, by game."""

    offers: Mapping[str, list[Offer]]
    # If the catalog is not open, a player sees only what they have, and must type any other name.
    is_open: bool

    @property
    def shown(self) -> list[object]:
        return [(each.definition, each.price) for offers in self.offers.values() for each in offers]


def catalog_of(setting: Setting, latest: Setting, *, is_open: bool) -> Catalog:
    return Catalog({game.system: public(offers_in(game, setting), latest) for game in setting.games}, is_open)


class Article(NamedTuple):
    offer: Offer
    choice: Choice
    can_equip: bool

    @property
    def can_be_picked(self) -> bool:
        return not self.choice.violations or self.choice.comes_with_next_level


class Basket(NamedTuple):
    # The command for each thing, and what there is under each heading.
    shelves: list[tuple[Buy | Learn, dict[str, list[Article]]]]
    # What there is to pay with, by unit.
    means: dict[str, int]


def can_ask(character: Character) -> bool:
    game = character.game
    is_in_play = character.status in (Status.ACTIVE, Status.PENDING)
    return is_in_play and character.role is game.member and game.part(Asking) is not None


def builders(setting: Setting, catalog: Catalog) -> Iterator[tuple[Game[Any], Form]]:
    for game in setting.games:
        if asking := game.part(Asking):
            yield game, _with_options(asking.builder(setting), catalog, game.system)


def level_up(character: Character, catalog: Catalog) -> Form | None:
    asking = character.game.part(Asking)
    if (questions := asking.level_up(character) if asking else None) is None:
        return None
    form = Form(f"Level {character.sheet().level + 1}", LevelUp(character.name), questions)
    return _with_options(form, catalog, character.system, character)


def basket(character: Character, catalog: Catalog) -> Basket:
    offers, game = catalog.offers[character.system], character.game
    choices = options(character, offers)
    shelves: list[tuple[Buy | Learn, dict[str, list[Article]]]] = []
    for shelf, command in {
        Shelf.ITEMS: Buy(character.name, BLANK),
        Shelf.ABILITIES: Learn(character.name, BLANK),
    }.items():
        headings = defaultdict(list)
        for offer, choice in zip((each for each in offers if each.shelf is shelf), choices[shelf], strict=True):
            if choice.price and "already-known" not in choice.blocked_by:
                can_equip = game.equips and bool(getattr(offer.definition, "slots", ()))
                headings[offer.heading].append(Article(offer, choice, can_equip))
        in_order = {key: sorted(own, key=lambda each: not each.can_be_picked) for key, own in headings.items()}
        shelves += [(command, in_order)] if in_order and isinstance(command, Buy | Learn) else []
    return Basket(shelves, {each.name: character.total(each.name) for each in game.counters if each.is_spent})


def errands(view: View, character: Character, catalog: Catalog) -> list[Form]:
    """The forms for everything but a level-up, a basket and a turn."""
    game, name = character.game, character.name
    asking, others = (
        game.part(Asking),
        map(view.character, (each for each in view.streams() if each != character.stream)),
    )
    present = [each for each in others if each.system == game.system and each.status is Status.ACTIVE]
    company = [Option(each.name) for each in present]
    targets = [Option(each.name) for each in present if not is_stash(each.stream)]
    forms = [*(asking.errands(character) if asking else ()), *_with_gear(character, catalog)]
    if things := _usable(character, catalog):
        whom = Question("On whom", "targets", Kind.SEVERAL, options=targets, hint=f"{name}, unless you pick others")
        forms.append(
            Form("Use something", Use(name, BLANK), [_one("What", "thing", things), *[whom] * bool(targets), ROLL])
        )
    if company:
        forms.append(Form("Give", Give(name, BLANK), [_one("To", "receiver", company), *_gifts(character)]))
    if not catalog.is_open:
        forms += _by_name(character)
    if asking and asking.descriptions:
        parts = asking.descriptions.items()
        texts = [Question(label, key, Kind.PROSE, start=character.profile.get(key)) for key, label in parts]
        forms.append(Form("Change the description", Revise(name), texts))
    return [_with_options(each, catalog, game.system, character) for each in forms]


def journal_note(own: Sequence[Character]) -> Form:
    about = Question("About", "about", Kind.SEVERAL, options=[Option(each.name) for each in own])
    text = Question("Note", "text", Kind.PROSE, is_required=True, hint="Everyone can read it once it is granted.")
    return Form("Write in the journal", WriteNote(BLANK), [text, *[about] * bool(own)])


def turns(character: Character, board: Board, catalog: Catalog) -> Iterator[Form]:
    """The forms for what a character can do with their turn."""
    actions, asking = fighting_in(character.game).actions, character.game.part(Asking)
    side = next(each.side for each in board.combatants if each.name == character.name)
    foes = [Option(each.name) for each in board.combatants if each.side != side and not each.down]
    allies = [Option(each.name) for each in board.combatants if each.side == side and each.name != character.name]
    if foes:
        yield Form("Attack", Hit(BLANK), [_one("Whom", "target", foes), *(asking.attack(character) if asking else ())])
    if things := _usable(character, catalog):
        whom = Question(
            "On whom", "targets", Kind.SEVERAL, options=foes + allies, hint=f"{character.name}, unless you pick others"
        )
        yield Form("Use", UseInFight(BLANK), [_one("What", "thing", things), whom, ROLL, D20S])
    if "assist" in actions and allies:
        yield Form("Assist", Assist(BLANK), [_one("Whom", "ally", allies)])
    if "rest" in actions:
        yield Form("Rest", RestInFight(), [Question("d4", "d4", Kind.DIE, least=1, most=4)])
    yield Form("Pass", PassTurn())


def _one(label: str, field: str, among: Sequence[Option]) -> Question:
    return Question(label, field, Kind.ONE, options=among, start=among[0].value, is_required=True)


def _carried(character: Character) -> list[Option]:
    return [Option(name, about=f"×{count:,}" * (count > 1)) for name, count in character.inventory.values() if count]


def _with_gear(character: Character, catalog: Catalog) -> Iterator[Form]:
    name, game, carried = character.name, character.game, _carried(character)
    goods = {key_of(each.definition.name): each.definition for each in catalog.offers[game.system]}
    worn = [each for each in carried if key_of(each.value) in character.equipped]
    idle = [each for each in carried if each not in worn and _could_be_worn(goods.get(key_of(each.value)))]
    if idle and game.equips:
        yield Form("Equip", Equip(name, BLANK), [_one("What", "item", idle)])
    if worn:
        yield Form("Unequip", Unequip(name, BLANK), [_one("What", "item", worn)])
    if carried and game.money:
        yield Form("Sell", Sell(name, BLANK), [_one("What", "item", carried), QUANTITY])
    if carried:
        yield Form("Drop", Drop(name, BLANK), [_one("What", "item", carried), QUANTITY])


def _gifts(character: Character) -> Iterator[Question]:
    if carried := _carried(character):
        yield Question("An item", "item", Kind.ONE, options=carried)
        yield evolve(QUANTITY, start=None)
    for counter in (each for each in character.game.counters if each.is_given and character.total(each.name) > 0):
        yield Question(counter.name, Amount(symbol_of(counter.name)), Kind.NUMBER, least=1)


def _by_name(character: Character) -> Iterator[Form]:
    verbs = character.game.part(Verbs)
    if character.game.money:
        yield Form("Buy", Buy(character.name, BLANK), [Question("What", "item", is_required=True), QUANTITY])
    if verbs and Learn in verbs.handlers:
        yield Form("Learn", Learn(character.name, BLANK), [Question("What", "thing", is_required=True)])


def _could_be_worn(definition: object) -> bool:
    return not isinstance(definition, Item) or bool(definition.slots or getattr(definition, "modifiers", None))


def _acts(definition: object) -> bool:
    if isinstance(definition, Ability):
        return bool(definition.figures or definition.effect or definition.strikes or any(definition.costs.values()))
    return isinstance(definition, Item) and definition.is_usable


def _usable(character: Character, catalog: Catalog) -> list[Option]:
    """It includes things that the catalog does not describe, because only the GM knows whether they do anything."""
    offers = {key_of(each.definition.name): each for each in catalog.offers[character.system]}
    held = {name: offers.get(key_of(name)) for name in holdings_of(character)}
    return [
        _option(offer) if offer and catalog.is_open else Option(name)
        for name, offer in held.items()
        if not offer or _acts(offer.definition)
    ]


def _option(offer: Offer) -> Option:
    return Option(offer.definition.name, about=", ".join(str(each) for each in offer.figures if each))


def _with_options(form: Form, catalog: Catalog, system: str, character: Character | None = None) -> Form:
    """Fills in options from the catalog, and drops a question that has none. If it is not open, answers are typed."""

    def filled(question: Question) -> Iterator[Question]:
        if question.source is None:
            yield question
        elif not catalog.is_open:
            yield evolve(question, kind=Kind.NAME, hint="Type its name.")
        elif offers := [
            each
            for each in _offers_for(question.source, catalog.offers[system], character)
            if question.only(each.definition)
        ]:
            yield evolve(question, options=[*map(_option, offers)])

    return evolve(form, questions=[each for question in form.questions for each in filled(question)])


def _offers_for(source: Shelf | str, offers: list[Offer], character: Character | None) -> list[Offer]:
    choices = [each for shelf in options(character, offers).values() for each in shelf] if character else []
    if not isinstance(source, Shelf):
        known = {each.name for each in choices if "already-known" in each.blocked_by}
        return [each for each in offers if each.heading == source and each.definition.name not in known]
    # A thing that is only described, or that the GM must unlock, has no price.
    priced = [each for each in offers if each.shelf is source and each.price and each.price.amount]
    within_reach = {each.name for each in choices if each.comes_with_next_level or not each.violations}
    return [each for each in priced if each.definition.name in within_reach] or priced
