"""What a fight's own events must satisfy, do and say."""

from collections.abc import Mapping
from typing import cast

from attrs import evolve

from ledger.events import Event, fights
from ledger.events.fights import (
    Acted,
    ChangedSides,
    EffectActed,
    EnteredFight,
    FightEnded,
    FightJoined,
    FightOpened,
    FightStarted,
    FoeAppeared,
    LeftFight,
    Muster,
    TurnDelayed,
    TurnEnded,
    TurnSkipped,
)
from projections.basics import wording
from projections.basics.advice import Command
from projections.basics.names import key_of
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.character import Character
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.values import running
from projections.fights.commands import (
    AlsoATurn,
    Assist,
    DelayTurn,
    EndFight,
    JoinFight,
    LeaveFight,
    PassTurn,
    StartFight,
    Turn,
    UseInFight,
)
from projections.mechanics.effects import EndEffect
from projections.mechanics.party import Who
from projections.mechanics.pools import hurt, must_be_standing, past_the_effects, restore, room_for, taken_from
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import Use


def _can_enter(character: Character, event: EnteredFight | FoeAppeared) -> Violations:
    yield from must_be_active(character)
    if character.fight:
        way_out = "End that one first, or run ", LeaveFight([character.name]), "."
        yield Violation("already-fighting", f"{character.name} is already in a fight.", way_out)


def _is_in_it(character: Character, event: Acted | LeftFight | TurnSkipped | TurnDelayed | ChangedSides) -> Violations:
    if character.fight != event.fight:
        yield Violation("not-in-fight", f"{character.name} is not in that fight.")
    elif isinstance(event, Acted | TurnDelayed) and not event.is_implied:
        # The game checks its own events, since they can come without a turn too.
        yield from must_be_active(character)
        yield from must_be_standing(character)
    if isinstance(event, Acted) and event.is_out_of_turn:
        for effect in (each for each in running(character.effects, character.date) if each.skips_turns):
            way_out = "To end it: ", EndEffect(Who([character.name]), effect.name)
            yield Violation("skips-turns", f"{character.name} is under {effect.name}, and cannot act.", way_out)


def _enter(character: Character, event: EnteredFight, seq: int) -> None:
    character.fight, character.lingers = event.fight, event.lingers


def _leave(character: Character, event: LeftFight, seq: int) -> None:
    character.leave_fight()


def _act(character: Character, event: Acted | TurnSkipped | TurnDelayed | ChangedSides, seq: int) -> None:
    """It changes the fight, or the rest of its deed does all that there is to do."""


def _start_turn(character: Character, event: EffectActed, seq: int) -> None:
    _let_act(character, event.name)


def _end_turn(character: Character, event: TurnEnded, seq: int) -> None:
    for name in _overdue(character, event):
        _let_act(character, name)
    character.effects_acted = frozenset()
    if any(effect.turns for effect in character.effects):
        counted = (
            each._replace(turns=each.turns - 1) if each.turns and each.name not in event.spared else each
            for each in character.effects
        )
        character.effects = tuple(each for each in counted if each.turns != 0)


def _overdue(character: Character, event: TurnEnded) -> list[str]:
    """The effects that a correction has left with no entry for this turn. They act as it ends."""
    return [
        each.name for each in character.effects if each.name not in event.spared and yet_to_act(character, each.name)
    ]


def _acting_late(event: TurnEnded, character: Character) -> str | None:
    return f"felt {listed(names)}" if (names := _overdue(character, event)) else None


def yet_to_act(character: Character, name: str) -> Mapping[str, int]:
    """An effect acts once a turn, and as it now stands. So to correct it is to correct all that it did."""
    effect = character.effect_called(name)
    is_due = (
        effect and effect.each_turn and key_of(name) not in character.effects_acted and character.is_moved_by(effect)
    )
    return effect.each_turn if effect and is_due else {}


def _let_act(character: Character, name: str) -> None:
    for pool, amount in yet_to_act(character, name).items():
        (restore if amount > 0 else hurt)(character, pool, abs(amount))
        character.effects_acted |= {key_of(name)}


def _within_the_pools(event: EffectActed, character: Character) -> Event:
    moved = {
        pool: room_for(character, pool, amount)
        if amount > 0
        else -taken_from(character, pool, past_the_effects(character, pool, -amount))
        for pool, amount in yet_to_act(character, event.name).items()
    }
    return evolve(event, amounts=moved)


def foes_text(foes: Mapping[str, int]) -> list[str]:
    return [kind if number == 1 else f"{number} × {kind}" for kind, number in foes.items()]


def _mustered(event: Muster) -> str:
    foes = [each + " (hidden)" * event.hidden for each in foes_text(event.foes)]
    party, others = listed(event.party), listed([*event.against, *foes])
    if isinstance(event, FightStarted):
        return f"started a fight{f', {event.title}' if event.title else ''}: {party}" + (
            others and f" against {others}"
        )
    sides = [party and f"{party} on the party's side", others and f"{others} against the party"]
    return f"brought in {', and '.join(filter(None, sides))}"


def _told(event: FightOpened | FightEnded | FoeAppeared | EnteredFight | LeftFight | TurnEnded) -> str:
    match event:
        case FightOpened():
            return "opened a fight"
        case FightEnded():
            return "ended the fight"
        case LeftFight(at_its_end=at_its_end):
            return "saw the fight to its end" if at_its_end else "left the fight"
        case TurnEnded():
            return "ended their turn"
    return "joined the fight"


def _acted(event: Acted) -> str:
    if not event.is_implied:
        return "passed" if event.action == "pass" else f"assisted {event.ally}"
    return "acted out of turn" if event.is_out_of_turn else "took their turn"


def _skipped(event: TurnSkipped) -> str:
    return f"lost a turn to {event.name}"


def _delayed(event: TurnDelayed) -> str:
    """Players may read it, and may not know of whoever is waited for."""
    return "delayed their turn"


def _changed_sides(event: ChangedSides) -> str:
    return "turned against the party" if event.is_against else "came over to the party's side"


def _effect_acted(event: EffectActed) -> str:
    gained = wording.amounts({pool: amount for pool, amount in event.amounts.items() if amount > 0})
    lost = wording.amounts({pool: -amount for pool, amount in event.amounts.items() if amount < 0})
    moves = [lost and f"lost {lost} to {event.name}", gained and f"regained {gained} from {event.name}"]
    return ", and ".join(filter(None, moves)) or f"felt nothing of {event.name}"


def _command(event: Muster | FightEnded | LeftFight, deed: Recalled) -> Command:
    if not isinstance(event, Muster):
        return (
            EndFight(event.xp is not None, event.receiver) if isinstance(event, FightEnded) else LeaveFight([deed.name])
        )
    newcomers = StartFight(title=event.title) if isinstance(event, FightStarted) else JoinFight()
    foes = [*event.foes.items()]
    return evolve(
        newcomers,
        party=event.party,
        against=event.against,
        foes=foes,
        values=event.values,
        hidden=event.hidden,
    )


def _move(event: TurnDelayed | ChangedSides, deed: Recalled) -> Command:
    if isinstance(event, TurnDelayed):
        return DelayTurn(event.awaited)
    return JoinFight(against=[deed.name]) if event.is_against else JoinFight(party=[deed.name])


def _turn(event: Acted, deed: Recalled) -> Command:
    """The event that comes next in its deed says what was chosen."""
    turn: Turn
    if not event.is_implied:
        turn = Assist(event.ally) if event.ally else PassTurn()
    elif isinstance(own := deed.command(part=1), Use):
        turn = UseInFight(own.thing, own.targets, own.roll, own.d20s)
    else:
        turn = own if isinstance(own, Turn) else cast(AlsoATurn, own).as_turn()
    return evolve(turn, by=deed.name if event.is_out_of_turn else None)


SUBJECT = Subject(
    upcasts=fights.UPCASTS,
    events=[
        FightStarted,
        FightJoined,
        FightOpened,
        FightEnded,
        FoeAppeared,
        EnteredFight,
        LeftFight,
        TurnEnded,
        Acted,
        EffectActed,
        TurnSkipped,
        TurnDelayed,
        ChangedSides,
    ],
    checks=[_can_enter, _is_in_it],
    applies=[_enter, _leave, _act, _start_turn, _end_turn],
    sentences=[_mustered, _told, _acted, _skipped, _delayed, _changed_sides, _effect_acted],
    as_it_went=[_within_the_pools],
    sets_off=[_acting_late],
    commands=[_command, _move, _turn],
)
