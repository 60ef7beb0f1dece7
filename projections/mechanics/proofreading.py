"""Checking that a new definition names only what its game has."""

from collections.abc import Mapping, Sequence
from typing import Any

from ledger.errors import InputError
from projections.basics.formulas import formula
from projections.basics.names import match, nearest, pick
from projections.basics.strict import mistakes_under
from projections.engine.game import Game
from projections.mechanics.acts import names_of_the_die
from projections.mechanics.definitions import (
    Ability,
    Bestowed,
    EffectKind,
    Figures,
    FoeKind,
    Rest,
    Thing,
    effects_of,
    keyed_under,
    rests_of,
)
from projections.mechanics.loot import require_plain_loot
from projections.mechanics.trade import NEAR

# The names in each table of the catalog.
Catalog = Mapping[str, list[str]]


def require_sound(definition: object, game: Game[Any], catalog: Catalog) -> None:
    game.check_references(definition, game, catalog)
    if isinstance(definition, Thing):
        _require_a_sound_thing(definition, game, catalog)
    if isinstance(definition, EffectKind):
        _require_known_keys(definition, game)
        require_one_roll(definition.figures, game, catalog, ())
    if isinstance(definition, FoeKind):
        if game.is_printed and definition.values.get(game.health or "", 0) < 1:
            raise InputError(f"values: a foe needs {game.health}, of at least 1.")
        require_plain_loot(definition.loot, game, [name for cls in game.goods for name in catalog[cls.table]])
        for cls, name in definition.known:
            pick(name, catalog[cls.table], cls.table.partition(".")[2], f"Define it under [[{cls.table}]].")


def require_a_sound_rest(rest: Rest, game: Game[Any], catalog: Catalog) -> None:
    _require_units(rest.cost, game)
    for pool in (*rest.heal, *rest.refills):
        pick(pool, game.pools, "pool")
    require_one_roll(keyed_under("cost", rest.cost) | keyed_under("heal", rest.heal), game, catalog)


def _require_a_sound_thing(thing: Thing, game: Game[Any], catalog: Catalog) -> None:
    for pool in thing.heal:
        pick(pool, game.pools, "pool to heal called")
    for rest in thing.recharge:
        pick(rest, rests_of(game), "rest")
    if thing.recharge and not thing.charges:
        raise InputError("recharge: it refills charges, and there are none. Give charges too.")
    if effect := thing.effect:
        _require_a_sound_effect(effect, game, catalog)
        if effect.resistible and not thing.can_be_resisted:
            raise InputError("effect: resistible: nothing is rolled for its targets, so none could resist it.")
    require_one_roll(thing.figures, game, catalog, names_of_the_die(game) if thing.throws_a_die else ())
    fixed = {"targets": thing.targets or 0, "charges": thing.charges or 0}
    if isinstance(thing, Ability):
        _require_units(thing.costs, game)
        fixed |= {**keyed_under("cost", thing.costs), "ap": thing.turn_cost}
    require_one_roll(fixed, game, catalog)


def _require_a_sound_effect(effect: Bestowed, game: Game[Any], catalog: Catalog) -> None:
    _require_known_keys(effect, game)
    listed = catalog[effects_of(game.system).table]
    if effect == Bestowed(name=effect.name) and not match(effect.name, listed) and nearest(effect.name, listed, NEAR):
        pick(effect.name, listed, "effect")


def _require_known_keys(effect: Bestowed, game: Game[Any]) -> None:
    for key in effect.modifiers:
        pick(key, game.modifier_keys, "modifier")
    for key, pools in (("each_turn", effect.each_turn), ("absorbs", effect.absorbs)):
        for pool in pools:
            pick(pool, game.pools, f"pool for {key} called")


def _require_units(costs: Figures, game: Game[Any]) -> None:
    for unit in costs:
        pick(unit, [*game.pools, *(each.name for each in game.counters)], "pool or counter")


def require_one_roll(
    figures: Figures, game: Game[Any], catalog: Catalog, for_targets: Sequence[str] | None = None
) -> None:
    """Checks the formulas' names, and that at most one formula has dice.

    If `for_targets` is given, they may also use those names and a target's numbers.
    """
    formulas = {key: formula(each) for key, each in figures.items() if isinstance(each, str)}
    for key, each in formulas.items():
        names = game.names_in(each, catalog)
        if for_targets is not None:
            names += [*for_targets, *(f"target.{name}" for name in names)]
        with mistakes_under(key):
            each.require_names(names, game.lookups, may_roll=True)
    if len(rolling := [key for key, each in formulas.items() if each.has_dice]) > 1:
        raise InputError(f"{rolling[1]}: {rolling[0]} has dice, and one roll cannot be for both. Give one a number.")
