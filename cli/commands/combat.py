"""Academy combat."""

from typing import Annotated

from attrs import evolve

from cli.commands.career import Who
from cli.invocation.option_groups import From
from cli.invocation.options import D20, Character, at_least_one, character, named, number, option, switch
from cli.invocation.recording import Recording
from projections.games.academy import combat, condition, party
from projections.games.academy.events import AttackMade, AttackTaken, Damaged, Healed, Recovered, Rested
from projections.games.academy.game import GAME
from projections.games.academy.vocabulary import read_element
from projections.recording.draft import Draft


def _manner(
    magical: Annotated[bool, switch("--magical", "Against MR instead of PR. With bare hands, it uses INT.")] = False,
    brk: Annotated[bool, switch("--brk", "A BRK attack: it lowers AR, never HP.")] = False,
    element: Annotated[
        str | None, option("--element", "ELEMENT", read_element, "The attack's element, or none.")
    ] = None,
    d20: D20 = None,
) -> combat.Manner:
    return combat.Manner(magical, brk, element, d20, None)


def _amounts(
    hp: Annotated[int | None, number("--hp", "Hit Points.", 0)] = None,
    ki: Annotated[int | None, number("--ki", "KI.", 0)] = None,
    ar: Annotated[int | None, number("--ar", "Armor Rating.", 0)] = None,
) -> dict[str, int]:
    return at_least_one(HP=hp, KI=ki, AR=ar)


Manner = Annotated[combat.Manner, From(_manner)]
Amounts = Annotated[dict[str, int], From(_amounts)]


def _keeping_dice(manner: combat.Manner, draft: Draft) -> combat.Manner:
    replaced = draft.previous(AttackMade) or draft.previous(AttackTaken)
    return evolve(manner, replaced=replaced.blow if replaced else None)


def attack(
    draft: Recording,
    cadet: Character,
    target: Annotated[str | None, character("[TARGET]", "Who is attacked.")] = None,
    *,
    weapon: Annotated[str | None, named("--weapon", "ITEM", "An equipped weapon, or unarmed.")] = None,
    manner: Manner,
    bonus: Annotated[int, number("--bonus", "Added to the attack total.")] = 0,
    defense_total: Annotated[int | None, number("--defense-total", "The defense of a foe with no sheet.")] = None,
) -> None:
    """Attack another cadet, or a foe with no sheet.

    registrar attack Tobin Mira --d20 20
    registrar attack Mira --defense-total 14 --magical
    """
    attacker, *targets = draft.characters([cadet, target] if target else [cadet], GAME)
    event = combat.attack(
        attacker, next(iter(targets), None), _keeping_dice(manner, draft), weapon, bonus, defense_total
    )
    draft.add(attacker.stream, event, bundle="attack" if targets else None)
    for each in targets:
        draft.add(each.stream, AttackTaken(event.blow, attacker.name), bundle="attack")
    draft.outcome = combat.outcome(event.blow)


def defend(
    draft: Recording,
    cadet: Character,
    attack_total: Annotated[int, number("--attack-total", "The foe's attack total.")],
    manner: Manner,
) -> None:
    """Take an attack from a foe with no sheet.

    registrar defend Zoë --attack-total 30 --magical --element earth
    """
    found = draft.character(cadet, GAME)
    event = combat.defend(found, attack_total, _keeping_dice(manner, draft))
    draft.add(found.stream, event)
    draft.outcome = combat.outcome(event.blow)


def damage(draft: Recording, cadet: Character, amounts: Amounts) -> None:
    """Lower current HP, KI or AR. It stops at 0.

    registrar damage Mira --hp 4 --note "Fell off the dyke"
    """
    draft.add(draft.find(cadet, GAME).stream, Damaged(amounts))


def heal(draft: Recording, cadet: Character, amounts: Amounts) -> None:
    """Raise current HP, KI or AR. It stops at the maximum.

    registrar heal Mira --hp 10
    """
    draft.add(draft.find(cadet, GAME).stream, Healed(amounts))


def rest(
    draft: Recording,
    cadet: Character,
    d4: Annotated[int | None, number("--d4", "The d4's face. Rolled if not given.", 1, 4)] = None,
) -> None:
    """Rest for a turn: 1d4 HP and 1 KI.

    registrar rest Mira --d4 3
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, condition.rest(found, d4, draft.previous(Rested)))


def recover(draft: Recording, who: Who) -> None:
    """Restore HP, KI and AR in full.

    registrar recover --all
    """
    for cadet in party.gather(draft, who):
        draft.add(cadet.stream, Recovered())
