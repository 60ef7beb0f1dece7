"""What the Academy offers a cadet: abilities, class levels and gear."""

from collections.abc import Iterator
from functools import partial

from ledger.events.careers import AbilityLearned
from projections.basics.wording import listed
from projections.engine.game import Definition, Game
from projections.engine.setting import Setting
from projections.games.academy.advancement import next_level
from projections.games.academy.cadet import Cadet
from projections.games.academy.definitions import Ability, CadetClass, Item
from projections.games.academy.events import Certified, Unlocked
from projections.games.academy.house_rules import rulebook
from projections.games.academy.vocabulary import JP, TIERED_KINDS
from projections.mechanics.offers import (
    Offer,
    Price,
    Shelf,
    cost_per_use,
    figure_shown,
    for_sale,
    modifier_phrase,
    phrases_of_use,
    slots_taken,
)


def offers(game: Game[Cadet], setting: Setting) -> Iterator[Offer]:
    yield from (_ability(each, setting) for each in setting.all(Ability))
    yield from (_class_level(each, setting) for each in setting.all(CadetClass))
    yield from (_item(each, game) for each in setting.all(Item))


def held_by(cadet: Cadet) -> Iterator[Definition | None]:
    yield from cadet.values.classes
    yield from (ability for ability, _ in cadet.values.known(Ability))


def _ability(ability: Ability, setting: Setting) -> Offer:
    return Offer(
        definition=ability,
        heading="Abilities",
        figures=[
            ability.class_name and f"needs {ability.class_name} {ability.class_level}",
            ability.starting and "comes with the squad",
            cost_per_use(ability),
            ability.ap and f"{figure_shown(ability.ap)} AP",
            modifier_phrase(ability.modifiers, ability.weapon_kind),
            *_phrases_of_use(ability),
        ],
        shelf=Shelf.ABILITIES,
        price=Price(ability.jp, JP),
        event=AbilityLearned(ability.name, {JP: ability.jp}),
        mentions=[setting.find(CadetClass, ability.class_name)],
    )


def _class_level(cadet_class: CadetClass, setting: Setting) -> Offer:
    name, needs = cadet_class.name, cadet_class.needs
    is_special = cadet_class.special and name not in rulebook(setting).squads
    required = {**({"level": needs.level} if needs.level > 1 else {}), **needs.classes, **needs.stats}
    return Offer(
        definition=cadet_class,
        heading="Classes",
        figures=[
            is_special and "special: the GM says how it is earned",
            required and "needs " + listed(f"{what} {least}" for what, least in required.items()),
            *(f"tier {tier} {kind}" for kind, tier in cadet_class.permissions.items() if tier),
            modifier_phrase(cadet_class.modifiers, cadet_class.weapon_kind),
        ],
        shelf=Shelf.CLASSES,
        price=Price(int(cadet_class.counts_as_standard or not is_special), "class levels"),
        event=Unlocked(name, cadet_class.counts_as_standard) if is_special else Certified(name),
        with_next_level=partial(next_level, certified=name),
        mentions=[setting.find(CadetClass, each) for each in needs.classes],
    )


def _item(item: Item, game: Game[Cadet]) -> Offer:
    figures = [
        f"tier {item.tier} {item.kind}" if item.kind in TIERED_KINDS else item.kind,
        item.dam and f"DAM {item.dam:,}",
        item.element,
        item.ammunition and f"shoots {item.ammunition}",
        slots_taken(item),
        modifier_phrase(item.modifiers, item.weapon_kind),
        *_phrases_of_use(item),
    ]
    heading = "Weapons" if item.is_weapon else "Supplies" if item.kind == "supply" else "Armor and accessories"
    return for_sale(item, game, heading, figures)


def _phrases_of_use(thing: Ability | Item) -> Iterator[str]:
    if attack := thing.attack:
        mode = "BRK" if attack.brk else "weapon" if attack.weapon else "magical"
        words = attack.element, mode, "attack", attack.dam and figure_shown(attack.dam, "+")
        yield " ".join(str(word) for word in words if word)
    yield from phrases_of_use(thing)
