"""What a fight's own events must satisfy, do and say. A fold that meets one loads only this."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from ledger.advice import Step, Value, Words
from ledger.events import Event
from ledger.events.fights import (
    Acted,
    EffectActed,
    EnteredFight,
    FightEnded,
    FightJoined,
    FightOpened,
    FightStarted,
    FoeAppeared,
    LeftFight,
    Muster,
    TurnEnded,
)
from projections.application.disclosures import AFTERMATHS
from projections.basics import wording
from projections.basics.names import key_of
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.character import SHARED_RULES, Character
from projections.engine.directory import foe_name
from projections.engine.sentences import as_it_went, sets_off, step_of, tell
from projections.mechanics.pools import drain, must_be_standing, restore, room_for, taken_from
from projections.mechanics.status import must_be_active


@SHARED_RULES.check
def _can_enter(character: Character, event: EnteredFight | FoeAppeared) -> Violations:
    yield from must_be_active(character)
    if character.fight:
        way_out = "End that one first, or run ", Step("fight leave", character.name), "."
        yield Violation("already-fighting", f"{character.name} is already in a fight.", way_out)


@SHARED_RULES.check
def _is_in_it(character: Character, event: Acted | LeftFight) -> Violations:
    if character.fight != event.fight:
        yield Violation("not-in-fight", f"{character.name} is not in that fight.")
    elif isinstance(event, Acted) and not event.is_implied:
        # The game checks its own events, since they can come without a turn too.
        yield from must_be_active(character)
        yield from must_be_standing(character)


@SHARED_RULES.apply
def _enter(character: Character, event: EnteredFight, seq: int) -> None:
    character.fight = event.fight


@SHARED_RULES.apply
def _leave(character: Character, event: LeftFight, seq: int) -> None:
    character.leave_fight()


@SHARED_RULES.apply
def _act(character: Character, event: Acted, seq: int) -> None:
    """The rest of its deed does all that there is to do."""


@SHARED_RULES.apply
def _start_turn(character: Character, event: EffectActed, seq: int) -> None:
    _let_act(character, event.name)


@SHARED_RULES.apply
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


@sets_off.register
def _acting_late(event: TurnEnded, character: Character) -> str | None:
    return f"felt {listed(names)}" if (names := _overdue(character, event)) else None


def yet_to_act(character: Character, name: str) -> Mapping[str, int]:
    """An effect acts once a turn, and as it now stands. So to correct it is to correct all that it did."""
    effect = character.effect_called(name)
    is_due = effect and effect.each_turn and key_of(name) not in character.effects_acted and not character.is_down
    return effect.each_turn if effect and is_due else {}


def _let_act(character: Character, name: str) -> None:
    for pool, amount in yet_to_act(character, name).items():
        (restore if amount > 0 else drain)(character, pool, abs(amount))
        character.effects_acted |= {key_of(name)}


@as_it_went.register
def _within_the_pools(event: EffectActed, character: Character) -> Event:
    moved = {
        pool: room_for(character, pool, amount) if amount > 0 else -taken_from(character, pool, -amount)
        for pool, amount in yet_to_act(character, event.name).items()
    }
    return evolve(event, amounts=moved)


@AFTERMATHS.append
def _outdated_awards(before: Campaign, after: Campaign) -> Iterator[Words]:
    changed = filter(foe_name, after.changed_since(before))
    for fight in dict.fromkeys(stream.split(":")[1] for stream in changed):
        from projections.fights.awards import outdated_award

        yield from outdated_award(before, after, fight)


def foes_text(foes: Mapping[str, int]) -> list[str]:
    return [kind if number == 1 else f"{number} × {kind}" for kind, number in foes.items()]


@tell.register
def _mustered(event: Muster) -> str:
    party, others = listed(event.party), listed([*event.against, *foes_text(event.foes)])
    if isinstance(event, FightStarted):
        return f"started a fight{f', {event.title}' if event.title else ''}: {party} against {others}"
    sides = [party and f"{party} on the party's side", others and f"{others} against the party"]
    return f"brought in {', and '.join(filter(None, sides))}"


@tell.register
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


@tell.register
def _acted(event: Acted) -> str:
    if not event.is_implied:
        return "passed" if event.action == "pass" else f"assisted {listed(event.arguments)}"
    return "acted out of turn" if "by" in event.choices else "took their turn"


@tell.register
def _effect_acted(event: EffectActed) -> str:
    gained = wording.amounts({pool: amount for pool, amount in event.amounts.items() if amount > 0})
    lost = wording.amounts({pool: -amount for pool, amount in event.amounts.items() if amount < 0})
    moves = [lost and f"lost {lost} to {event.name}", gained and f"regained {gained} from {event.name}"]
    return ", and ".join(filter(None, moves)) or f"felt nothing of {event.name}"


@step_of.register
def _step(event: Muster | FightEnded | LeftFight | Acted) -> Step:
    match event:
        case FightStarted():
            return Step("fight start", event.title, with_=event.party, **_opponents(event))
        case FightJoined():
            return Step("fight join", *event.party, **_opponents(event))
        case FightEnded():
            return Step("fight end", award=event.xp is not None)
        case Acted():
            return Step(f"fight {event.action}", *event.arguments, **event.choices)
    return Step("fight leave")


def _opponents(event: Muster) -> dict[str, Value]:
    foes = [f"{kind}={number}" for kind, number in event.foes.items()]
    return {"against": event.against or None, "foe": foes or None, "value": event.values or None}
