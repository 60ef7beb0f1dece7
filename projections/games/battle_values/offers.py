"""What Battle Values offers a fighter: techs, powers and gear. A race and a job are only described."""

from collections.abc import Iterator

from projections.basics.wording import listed, signed
from projections.engine.game import Definition, Game
from projections.engine.setting import Setting
from projections.games.battle_values.definitions import POOL_FOR, Armor, Item, Job, Origin, Power, Race, Tech, Weapon
from projections.games.battle_values.events import PowerLearned, TechLearned
from projections.games.battle_values.fighter import Fighter
from projections.mechanics.offers import Offer, Price, Shelf, figure_shown, for_sale, modifier_phrase, phrases_of_use


def offers(game: Game[Fighter], setting: Setting) -> Iterator[Offer]:
    yield from map(_tech, setting.all(Tech))
    yield from map(_power, setting.all(Power))
    yield from (for_sale(each, game, "Weapons", _weapon_figures(each)) for each in setting.all(Weapon))
    yield from (for_sale(each, game, "Armor", _armor_figures(each)) for each in setting.all(Armor))
    yield from (for_sale(each, game, "Supplies", _phrases_of_use(each)) for each in setting.all(Item))
    yield from (_origin(each, "Races") for each in setting.all(Race))
    yield from (_origin(each, "Jobs") for each in setting.all(Job))


def held_by(fighter: Fighter) -> Iterator[Definition | None]:
    find = fighter.setting.find
    yield from (find(Race, fighter.build.race), find(Job, fighter.build.job))
    yield from (tech for tech, _ in fighter.values.techs)
    yield from (find(Power, name) for name in fighter.values.powers)
    for card in fighter.cards.values():
        yield from (find(Weapon, card.weapon), find(Armor, card.armor))


def _tech(tech: Tech) -> Offer:
    return Offer(
        definition=tech,
        heading="Techs",
        figures=[
            "always on" if tech.is_always_on else f"{figure_shown(tech.tp)} TP a use",
            tech.weapon_type and f"for {tech.weapon_type} weapons",
            tech.critical < 20 and f"critical from {tech.critical}",
            modifier_phrase(tech.modifiers),
            *_phrases_of_use(tech),
        ],
        shelf=Shelf.ABILITIES,
        price=Price(tech.permanent_tp, "permanent TP"),
        event=TechLearned(tech.name),
    )


def _power(power: Power) -> Offer:
    return Offer(
        definition=power,
        heading="Powers",
        figures=[f"{figure_shown(power.cost)} {POOL_FOR[power.kind]} a use", *_phrases_of_use(power)],
        shelf=Shelf.ABILITIES,
        price=Price(0, "permanent TP"),
        event=PowerLearned(power.name),
    )


def _phrases_of_use(thing: Item | Tech | Power) -> Iterator[str]:
    if thing.damage:
        yield " ".join(filter(None, [thing.damage, thing.kind, "damage"]))
    yield from phrases_of_use(thing)


def _weapon_figures(weapon: Weapon) -> list[object]:
    return [
        weapon.type,
        f"damage {weapon.damage}",
        weapon.attack and f"attack {weapon.attack:+,}",
        weapon.ammunition and f"shoots {weapon.ammunition}",
        weapon.weight and f"weight {weapon.weight:,}",
    ]


def _armor_figures(armor: Armor) -> list[object]:
    needs = listed(f"{attribute} {score}" for attribute, score in armor.needs.items())
    return [
        f"rating {armor.rating}",
        f"{armor.points:,} points",
        armor.MAR and f"MAR {armor.MAR}",
        armor.SAR and f"SAR {armor.SAR}",
        armor.penalties and signed(armor.penalties) + (needs and f" without {needs}"),
    ]


def _origin(origin: Origin, heading: str) -> Offer:
    figures = [modifier_phrase(origin.modifiers), origin.per_level and f"{signed(origin.per_level)} at each level"]
    return Offer(definition=origin, heading=heading, figures=figures)
