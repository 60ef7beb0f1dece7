"""Attacks: raw damage first, then the d20 and the elements."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import Command, Input, unfilled
from projections.basics.dice import D20
from projections.basics.terms import Term, total
from projections.basics.violations import Violations
from projections.basics.wording import added
from projections.engine.deeds import Decision, Deed, Part, Result, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.setting import Setting
from projections.engine.situation import Situation
from projections.fights.weapons import UNARMED, must_wield, weapon_meant
from projections.games.academy.cadet import Cadet, academy, cadet_called
from projections.games.academy.commands import Defend, MakeAttack, Manner
from projections.games.academy.definitions import Item
from projections.games.academy.events import Assisted, AttackMade, AttackTaken, Blow, Mode
from projections.games.academy.house_rules import CRITICAL, ELEMENT_STRONG, ELEMENT_WEAK, GLANCING, rulebook
from projections.games.academy.vocabulary import MAGICAL_WEAPONS, read_element
from projections.mechanics.acts import Action
from projections.mechanics.belongings import ammunition_for
from projections.mechanics.pools import hurt, must_be_standing
from projections.mechanics.status import must_be_active

BONUS = "bonus"


class Outcome(NamedTuple):
    attack_total: int
    defense_total: int
    raw: int
    d20: int
    effectiveness: str
    damage: int


def attack(situation: Situation, command: MakeAttack) -> Decision:
    given = bool(command.target) + (command.defense_total is not None)
    if given > 1 or not (given or command.manner.brk):
        raise InputError(
            "Give either a TARGET or, for a foe with no sheet, ", Input(MakeAttack, "defense_total", unfilled("N")), "."
        )
    attacker, *targets = situation.characters(
        [command.character, command.target] if command.target else [command.character], academy(situation)
    )
    target = targets[0] if targets else limits.checked_number(command.defense_total or 0)
    action = attack_action(
        situation, attacker, target, command.manner, weapon_of(attacker, command.weapon), command.bonus
    )
    return [Deed(tuple(action.parts)), *action.remarks]


def attack_action(
    situation: Situation,
    attacker: Cadet,
    target: Cadet | int,
    manner: Manner,
    weapon: Item | None,
    bonus: int = 0,
    thing: Term | None = None,
) -> Action:
    """Makes an attack on a cadet, a foe or a bare defense total. `thing` is the DAM of an ability or a supply."""
    is_magical = manner.magical or (weapon.kind in MAGICAL_WEAPONS if weapon else attacker.attacks_with_magic)
    mode = _mode(is_magical, manner.brk)
    element = (weapon and weapon.element) or (attacker.element if is_magical else None)
    extras = [thing, Term("assist", attacker.assistance), Term(BONUS, limits.checked_number(bonus))]
    terms = attacker.values.attack_terms(weapon, mode) + [term for term in extras if term and term.amount]
    blow = _blow(situation, terms, mode, element, target, manner, is_one_of_several=thing is not None)
    opponent = None if isinstance(target, int) else target
    made = AttackMade(
        blow, weapon.name if weapon else None, opponent.name if opponent else None, thing.label if thing else None
    )
    taken = [Part(opponent.stream, AttackTaken(blow, attacker.name))] if opponent else []
    spent = ammunition_for(attacker, weapon.ammunition if weapon else None)
    return Action([Part(attacker.stream, made), *taken, *spent], remarks=[_result(blow)])


def defend(situation: Situation, command: Defend) -> Decision:
    target, manner = cadet_called(situation, command.character), command.manner
    parts = [Term("attack", limits.checked_number(command.attack_total))]
    blow = _blow(situation, parts, _mode(manner.magical, manner.brk), None, target, manner)
    return [deed(target.stream, AttackTaken(blow)), _result(blow)]


def _result(blow: Blow) -> Result:
    return Result(Outcome(attack_total(blow), blow.defense_total, blow.raw, blow.d20, blow.effectiveness, blow.damage))


def _mode(is_magical: bool, is_brk: bool) -> Mode:
    return Mode.BRK if is_brk else Mode.MAGICAL if is_magical else Mode.PHYSICAL


def weapon_of(cadet: Cadet, name: str | None) -> Item | None:
    return weapon_meant(cadet, cadet.values.weapons, name)


def _blow(
    situation: Situation,
    parts: Sequence[Term],
    mode: Mode,
    element: str | None,
    target: Cadet | int,
    manner: Manner,
    *,
    is_one_of_several: bool = False,
) -> Blow:
    """The target is a cadet, or the defense total of a foe with no sheet."""
    setting = situation.setting
    replaced = None if is_one_of_several else situation.previous(AttackMade) or situation.previous(AttackTaken)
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


def _can_fight(cadet: Cadet, event: AttackMade | AttackTaken) -> Violations:
    yield from must_be_active(cadet)
    if isinstance(event, AttackMade) and not event.thing:
        yield from must_be_standing(cadet)
    if isinstance(event, AttackMade) and event.weapon:
        yield from must_wield(cadet, event.weapon)


def _fight(cadet: Cadet, event: AttackMade | AttackTaken, seq: int) -> None:
    if isinstance(event, AttackTaken):
        hurt(cadet, "AR" if event.blow.mode is Mode.BRK else "HP", event.blow.damage)
    else:
        cadet.assistance = 0


def _assist(cadet: Cadet, event: Assisted, seq: int) -> None:
    cadet.assistance += event.bonus


def _harm(blow: Blow) -> str:
    return f"{blow.damage:,} {'AR' if blow.mode is Mode.BRK else 'damage'}"


def _made(event: AttackMade) -> str:
    means = event.thing or event.weapon or ("magic" if event.blow.mode is Mode.MAGICAL else None)
    return f"hit {event.opponent or 'a foe'}{f' with {means}' if means else ''} for {_harm(event.blow)}"


def _assisted(event: Assisted) -> str:
    return f"was assisted by {event.helper}"


def _assistance(event: Assisted) -> str:
    return f"{event.bonus:+,} to the next attack"


def _taken(event: AttackTaken) -> str:
    return f"was hit by {event.opponent or 'a foe'} for {_harm(event.blow)}"


def _working(event: AttackMade | AttackTaken) -> str:
    blow = event.blow
    (first_label, first_amount), *rest = blow.parts.items()
    text = f"{first_amount:,} {first_label}" + "".join(f"{added(amount)} {label}" for label, amount in rest)
    text += f" = {attack_total(blow):,}" if rest else ""
    text += "" if blow.mode is Mode.BRK else f" against {blow.defense_total:,}"
    steps = [f"raw {blow.raw:,}", f"{blow.effectiveness} ({blow.d20})", blow.element_note, _harm(blow)]
    return f"{text}: {', '.join(filter(None, steps))}"


def _command(event: AttackMade | AttackTaken, deed: Recalled) -> Command:
    blow = event.blow
    # Format 1 stored the element only in the note, and only if it changed the damage.
    element = blow.element or (blow.element_note and blow.element_note.split()[0])
    manner = Manner(blow.mode is Mode.MAGICAL, blow.mode is Mode.BRK, element, blow.d20)
    if isinstance(event, AttackTaken):
        return Defend(deed.name, attack_total(blow), manner)
    defense = None if event.opponent or blow.mode is Mode.BRK else blow.defense_total
    return MakeAttack(deed.name, deed.other or None, manner, event.weapon or UNARMED, blow.parts.get(BONUS, 0), defense)


SUBJECT = Subject(
    events=[AttackMade, Assisted, AttackTaken],
    handlers=[attack, defend],
    checks=[_can_fight],
    applies=[_fight, _assist],
    sentences=[_made, _assisted, _taken],
    workings=[_assistance, _working],
    commands=[_command],
)
