"""Attacks: raw damage first, then the d20 and the elements."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

from ledger.advice import Blank, Option, Step
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.dice import D20
from projections.basics.names import match, quoted
from projections.basics.terms import Term, total
from projections.basics.violations import Violations
from projections.basics.wording import added, listed
from projections.engine.deeds import Deed, Part, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell, working
from projections.engine.setting import Setting
from projections.games.academy.cadet import RULES, Cadet, academy, cadet_called
from projections.games.academy.definitions import Item
from projections.games.academy.events import Assisted, AttackMade, AttackTaken, Blow, Mode
from projections.games.academy.house_rules import CRITICAL, ELEMENT_STRONG, ELEMENT_WEAK, GLANCING, rulebook
from projections.games.academy.vocabulary import MAGICAL_WEAPONS, UNARMED, read_element
from projections.mechanics.belongings import known_item
from projections.mechanics.equipment import must_have_equipped
from projections.mechanics.pools import drain, must_be_standing
from projections.mechanics.status import must_be_active

BONUS = "bonus"


class Manner(NamedTuple):
    """How an attack is made, as far as the GM has said."""

    magical: bool = False
    brk: bool = False
    element: str | None = None
    d20: int | None = None


class Outcome(NamedTuple):
    attack_total: int
    defense_total: int
    raw: int
    d20: int
    effectiveness: str
    damage: int


def attack(
    draft: Draft,
    name: str,
    target_name: str | None,
    manner: Manner,
    weapon_name: str | None = None,
    bonus: int = 0,
    defense_total: int | None = None,
) -> list[Deed]:
    if (target_name and defense_total is not None) or not (target_name or defense_total is not None or manner.brk):
        raise InputError("Give either a TARGET or, for a foe with no sheet, ", Option("defense_total", Blank("N")), ".")
    attacker, *targets = draft.characters([name, target_name] if target_name else [name], academy(draft))
    target = targets[0] if targets else limits.checked_number(defense_total or 0)
    return [Deed(tuple(swing(draft, attacker, target, manner, weapon_of(attacker, weapon_name), bonus)))]


def swing(
    draft: Draft,
    attacker: Cadet,
    target: Cadet | int,
    manner: Manner,
    weapon: Item | None,
    bonus: int = 0,
    thing: Term | None = None,
) -> list[Part]:
    """The target is a cadet or a foe, or else a defense total. `thing` is an ability or a supply, with its DAM."""
    is_magical = manner.magical or (weapon.kind in MAGICAL_WEAPONS if weapon else attacker.attacks_with_magic)
    mode = _mode(is_magical, manner.brk)
    element = (weapon and weapon.element) or (attacker.element if is_magical else None)
    extras = [thing, Term("assist", attacker.assistance), Term(BONUS, limits.checked_number(bonus))]
    terms = attacker.values.attack_terms(weapon, mode) + [term for term in extras if term and term.amount]
    blow = _blow(draft, terms, mode, element, target, manner, is_one_of_several=thing is not None)
    opponent = None if isinstance(target, int) else target
    made = AttackMade(
        blow, weapon.name if weapon else None, opponent.name if opponent else None, thing.label if thing else None
    )
    return [
        Part(attacker.stream, made),
        *([Part(opponent.stream, AttackTaken(blow, attacker.name))] if opponent else []),
    ]


def defend(draft: Draft, name: str, attack_total: int, manner: Manner) -> list[Deed]:
    target, parts = cadet_called(draft, name), [Term("attack", limits.checked_number(attack_total))]
    return [
        deed(target.stream, AttackTaken(_blow(draft, parts, _mode(manner.magical, manner.brk), None, target, manner)))
    ]


def _mode(is_magical: bool, is_brk: bool) -> Mode:
    return Mode.BRK if is_brk else Mode.MAGICAL if is_magical else Mode.PHYSICAL


def weapon_of(cadet: Cadet, name: str | None) -> Item | None:
    if name is None:
        weapons = cadet.values.weapons
        if len(weapons) > 1:
            names = listed([*(quoted(weapon.name) for weapon in weapons), UNARMED], "or")
            raise InputError(f"{cadet.name} has more than one weapon equipped. Give ", Option("weapon"), f" {names}.")
        return next(iter(weapons), None)
    if match(name, [UNARMED]):
        return None
    weapon = cadet.setting.find(Item, name := known_item(cadet, name))
    if not (weapon and weapon.is_weapon):
        raise InputError(
            f"{name} is not a weapon in the catalog. Attack without it, and add ", Option("bonus", Blank("N")), "."
        )
    return weapon


def _blow(
    draft: Draft,
    parts: Sequence[Term],
    mode: Mode,
    element: str | None,
    target: Cadet | int,
    manner: Manner,
    *,
    is_one_of_several: bool = False,
) -> Blow:
    """The target is a cadet, or the defense total of a foe with no sheet."""
    setting = draft.setting
    replaced = None if is_one_of_several else draft.previous(AttackMade) or draft.previous(AttackTaken)
    given_element = manner.element and read_element(manner.element)
    defense = 0 if mode is Mode.BRK else target if isinstance(target, int) else total(target.defense_terms(mode))
    raw = max(1, total(parts) - defense)
    d20 = D20.roll(manner.d20, replaced.blow.d20 if replaced else None)
    effectiveness, factor = _effectiveness(d20, setting)
    element_note, element_factor = _elements(
        given_element or element, None if isinstance(target, int) else target.element, setting
    )
    damage = max(1, floor(raw * factor * element_factor))
    by_label = {label: total(part for part in parts if part.label == label) for label, _, _ in parts}
    draft.outcome = Outcome(total(parts), defense, raw, d20, effectiveness, damage)
    return Blow(mode, by_label, defense, raw, d20, effectiveness, damage, element_note, given_element)


def _effectiveness(d20: int, setting: Setting) -> tuple[str, Fraction]:
    bands = rulebook(setting).effectiveness
    if d20 <= bands["glancing_up_to"]:
        return "glancing", setting[GLANCING]
    if d20 >= bands["critical_from"]:
        return "critical", setting[CRITICAL]
    return "regular", Fraction(1)


def _elements(attacking: str | None, defending: str | None, setting: Setting) -> tuple[str | None, Fraction]:
    beats = rulebook(setting).beats.items()
    for pair, verb, rule in (
        ((attacking, defending), "beats", ELEMENT_STRONG),
        ((defending, attacking), "loses to", ELEMENT_WEAK),
    ):
        if pair in beats:
            return f"{attacking} {verb} {defending} (×{float(setting[rule]):g})", setting[rule]
    return None, Fraction(1)


def attack_total(blow: Blow) -> int:
    return sum(blow.parts.values())


@RULES.check
def _can_fight(cadet: Cadet, event: AttackMade | AttackTaken) -> Violations:
    yield from must_be_active(cadet)
    if isinstance(event, AttackMade) and not event.thing:
        yield from must_be_standing(cadet)
    if isinstance(event, AttackMade) and event.weapon:
        way_out = "Equip it first: ", Step("equip", cadet.name, event.weapon)
        yield from must_have_equipped(cadet, event.weapon, way_out)


@RULES.apply
def _fight(cadet: Cadet, event: AttackMade | AttackTaken, seq: int) -> None:
    if isinstance(event, AttackTaken):
        drain(cadet, "AR" if event.blow.mode is Mode.BRK else "HP", event.blow.damage)
    else:
        cadet.assistance = 0


@RULES.apply
def _assist(cadet: Cadet, event: Assisted, seq: int) -> None:
    cadet.assistance += event.bonus


def _harm(blow: Blow) -> str:
    return f"{blow.damage:,} {'AR' if blow.mode is Mode.BRK else 'damage'}"


@tell.register
def _made(event: AttackMade) -> str:
    means = event.thing or event.weapon or ("magic" if event.blow.mode is Mode.MAGICAL else None)
    return f"hit {event.opponent or 'a foe'}{f' with {means}' if means else ''} for {_harm(event.blow)}"


@tell.register
def _assisted(event: Assisted) -> str:
    return f"was assisted by {event.helper}"


@working.register
def _assistance(event: Assisted) -> str:
    return f"{event.bonus:+,} to the next attack"


@tell.register
def _taken(event: AttackTaken) -> str:
    return f"was hit by {event.opponent or 'a foe'} for {_harm(event.blow)}"


@working.register
def _working(event: AttackMade | AttackTaken) -> str:
    blow = event.blow
    (first_label, first_amount), *rest = blow.parts.items()
    text = f"{first_amount:,} {first_label}" + "".join(f"{added(amount)} {label}" for label, amount in rest)
    text += f" = {attack_total(blow):,}" if rest else ""
    text += "" if blow.mode is Mode.BRK else f" against {blow.defense_total:,}"
    steps = [f"raw {blow.raw:,}", f"{blow.effectiveness} ({blow.d20})", blow.element_note, _harm(blow)]
    return f"{text}: {', '.join(filter(None, steps))}"


@step_of.register
def _step(event: AttackMade | AttackTaken) -> Step:
    blow = event.blow
    # A blow of format 1 names its element only where that counted.
    element = blow.element or (blow.element_note and blow.element_note.split()[0])
    manner: dict[str, Any] = {
        "magical": blow.mode is Mode.MAGICAL,
        "brk": blow.mode is Mode.BRK,
        "element": element,
        "d20": blow.d20,
    }
    if isinstance(event, AttackTaken):
        return Step("defend", attack_total=attack_total(blow), **manner)
    defense = None if event.opponent or blow.mode is Mode.BRK else blow.defense_total
    return Step("attack", weapon=event.weapon or UNARMED, bonus=blow.parts.get(BONUS), defense_total=defense, **manner)
