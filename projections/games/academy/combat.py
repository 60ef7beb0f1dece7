"""Attacks: raw damage first, then the d20 and the elements."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import Any

from attrs import frozen

from ledger.errors import InputError
from projections.campaign.setting import Setting
from projections.characters.pools import drained
from projections.characters.status import must_be_active
from projections.characters.terms import Term, total
from projections.games.academy.armory import known_item, must_have_equipped
from projections.games.academy.cadet import RULES, Cadet
from projections.games.academy.definitions import Item
from projections.games.academy.events import AttackMade, AttackTaken, Blow
from projections.games.academy.vocabulary import MAGICAL_WEAPONS, UNARMED, rulebook
from projections.rules.dice import D20
from projections.rules.findings import Breaches
from projections.words.names import match, quoted
from projections.words.sentences import tell, working
from projections.words.wording import added, listed


@frozen
class Manner:
    """How an attack is made, as far as the GM has said."""

    magical: bool
    brk: bool
    element: str | None
    d20: int | None
    replaced: Blow | None


def attack(
    attacker: Cadet,
    target: Cadet | None,
    manner: Manner,
    weapon_name: str | None,
    bonus: int,
    defense_total: int | None,
) -> AttackMade:
    if (target and defense_total is not None) or not (target or defense_total is not None or manner.brk):
        raise InputError("Give either a TARGET or, for a foe with no sheet, --defense-total N.")
    weapon = _weapon_of(attacker, weapon_name)
    is_magical = manner.magical or (weapon is not None and weapon.kind in MAGICAL_WEAPONS)
    mode = _mode(is_magical, manner.brk)
    element = manner.element or (weapon and weapon.element) or (attacker.element if is_magical else None)
    parts = attacker.numbers.attack_terms(weapon, mode) + ([Term("bonus", bonus)] if bonus else [])
    blow = _blow(attacker.setting, parts, mode, element, target or defense_total or 0, manner)
    return AttackMade(blow, weapon.name if weapon else None, target.name if target else None)


def defend(target: Cadet, attack_total: int, manner: Manner) -> AttackTaken:
    mode = _mode(manner.magical, manner.brk)
    return AttackTaken(_blow(target.setting, [Term("attack", attack_total)], mode, manner.element, target, manner))


def _mode(is_magical: bool, is_brk: bool) -> str:
    return "brk" if is_brk else "magical" if is_magical else "physical"


def _weapon_of(cadet: Cadet, name: str | None) -> Item | None:
    if name is None:
        weapons = cadet.numbers.weapons
        if len(weapons) > 1:
            names = listed([*(quoted(weapon.name) for weapon in weapons), UNARMED], "or")
            raise InputError(f"{cadet.name} has more than one weapon equipped. Give --weapon {names}.")
        return next(iter(weapons), None)
    if match(name, [UNARMED]):
        return None
    weapon = cadet.setting.find(Item, name := known_item(cadet, name))
    if not (weapon and weapon.is_weapon):
        raise InputError(f"{name} is not a weapon in the catalog. Attack without it, and add --bonus N.")
    return weapon


def _blow(
    setting: Setting, parts: Sequence[Term], mode: str, element: str | None, target: Cadet | int, manner: Manner
) -> Blow:
    """The target is a cadet, or the defense total of a foe with no sheet."""
    defense = 0 if mode == "brk" else target if isinstance(target, int) else total(target.defense_terms(mode))
    raw = max(1, total(parts) - defense)
    d20 = D20.roll(manner.d20, manner.replaced.d20 if manner.replaced else None)
    effectiveness, factor = _effectiveness(d20, setting)
    element_note, element_factor = _elements(element, None if isinstance(target, int) else target.element, setting)
    damage = max(1, floor(raw * factor * element_factor))
    by_label = {label: total(part for part in parts if part.label == label) for label, _, _ in parts}
    return Blow(mode, by_label, defense, raw, d20, effectiveness, damage, element_note)


def _effectiveness(d20: int, setting: Setting) -> tuple[str, Fraction]:
    bands = rulebook(setting)["effectiveness"]
    if d20 <= bands["glancing_up_to"]:
        return "glancing", setting.factor("academy.glancing")
    if d20 >= bands["critical_from"]:
        return "critical", setting.factor("academy.critical")
    return "regular", Fraction(1)


def _elements(attacking: str | None, defending: str | None, setting: Setting) -> tuple[str | None, Fraction]:
    beats = rulebook(setting)["beats"].items()
    for pair, verb, key in (
        ((attacking, defending), "beats", "academy.element_strong"),
        ((defending, attacking), "loses to", "academy.element_weak"),
    ):
        if pair in beats:
            return f"{attacking} {verb} {defending} (×{setting.rule(key):g})", setting.factor(key)
    return None, Fraction(1)


def attack_total(blow: Blow) -> int:
    return sum(blow.parts.values())


def outcome(blow: Blow) -> dict[str, Any]:
    return {
        "attack_total": attack_total(blow),
        "defense_total": blow.defense_total,
        "raw": blow.raw,
        "d20": blow.d20,
        "effectiveness": blow.effectiveness,
        "damage": blow.damage,
    }


@RULES.check
def _can_fight(cadet: Cadet, event: AttackMade | AttackTaken) -> Breaches:
    yield from must_be_active(cadet)
    if isinstance(event, AttackMade) and event.weapon:
        way_out = f"Equip it first: registrar equip {quoted(cadet.name)} {quoted(event.weapon)}"
        yield from must_have_equipped(cadet, event.weapon, way_out)


@RULES.apply
def _fight(cadet: Cadet, event: AttackMade | AttackTaken, seq: int) -> None:
    if isinstance(event, AttackTaken):
        pool = "AR" if event.blow.mode == "brk" else "HP"
        cadet.losses = drained(cadet.losses, pool, cadet.numbers[pool], event.blow.damage)


def _harm(blow: Blow) -> str:
    return f"{blow.damage:,} {'AR' if blow.mode == 'brk' else 'damage'}"


@tell.register
def _made(event: AttackMade) -> str:
    means = f" with {event.weapon}" if event.weapon else " with magic" if event.blow.mode == "magical" else ""
    return f"hit {event.opponent or 'a foe'}{means} for {_harm(event.blow)}"


@tell.register
def _taken(event: AttackTaken) -> str:
    return f"was hit by {event.opponent or 'a foe'} for {_harm(event.blow)}"


@working.register
def _working(event: AttackMade | AttackTaken) -> str:
    blow = event.blow
    (first_label, first_amount), *rest = blow.parts.items()
    text = f"{first_amount:,} {first_label}" + "".join(f"{added(amount)} {label}" for label, amount in rest)
    text += f" = {attack_total(blow):,}" if rest else ""
    text += "" if blow.mode == "brk" else f" against {blow.defense_total:,}"
    steps = [f"raw {blow.raw:,}", f"{blow.effectiveness} ({blow.d20})", blow.element_note, _harm(blow)]
    return f"{text}: {', '.join(filter(None, steps))}"
