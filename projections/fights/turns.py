"""Acting in a fight. A turn is one deed: the action, all that came of it, and the start of the next turn."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ledger.advice import Blank, Option, Step, Value, see
from ledger.errors import InputError
from ledger.events import EMPTY
from ledger.events.fights import Acted, EffectActed, TurnEnded
from projections.basics.wording import counted
from projections.engine.cursors import split
from projections.engine.deeds import Deed, Part
from projections.engine.draft import Draft
from projections.engine.sentences import step_of
from projections.fights.fight import Fight
from projections.fights.fighting import Combatant
from projections.fights.finding import combatants_called, fight_in
from projections.mechanics.acts import Action, Using


def hit(
    draft: Draft, target: str, dice: Sequence[int] = (), choices: Mapping[str, Value] = EMPTY, by: str | None = None
) -> list[Deed]:
    turn, chosen = _Turn(draft, "hit", by), dict(choices)
    fighting, title = turn.fight.fighting, turn.fight.game.title
    for choice in chosen.keys() - fighting.hit_choices:
        raise InputError(Option(choice), f" does not apply to {title}.", *see("fight hit", help=True))
    other = turn.somebody_else(target)
    if len(dice) > len(fighting.hit_dice):
        raise InputError(f"A hit in {title} takes {counted(len(fighting.hit_dice), 'number')} after its target.")
    for choice, die in zip(fighting.hit_dice, dice, strict=False):
        if choice in chosen:
            raise InputError(Option(choice), " is also given as a bare number. Give it once.")
        chosen[choice] = die
    action = turn.rule(draft, turn.actor.character, other.character, **chosen)
    draft.notices += [f"{other.name} was down already."] * other.character.is_down
    # It is what a GM who has lost track of the turn does.
    draft.notices += [f"{other.name} is on {turn.actor.name}'s own side."] * (other.is_against == turn.actor.is_against)
    return turn.taken(action, other.name)


def use(draft: Draft, using: Using, targets: Sequence[str] = (), by: str | None = None) -> list[Deed]:
    turn = _Turn(draft, "use", by)
    if any(map(str.isdecimal, targets)):
        raise InputError(
            "Give its dice as ", Option("roll", Blank("N")), ", and each target's as ", Option("d20", Blank("N")), "."
        )
    others = [each.character for each in combatants_called(turn.fight, targets)]
    action = turn.rule(draft, turn.actor.character, using, others)
    step = step_of(action.parts[0].event)
    # A game may have an action of its own by that name, as with resting.
    turn.action = step.verb
    return turn.taken(action, *map(str, step.arguments))


def rest(draft: Draft, d4: int | None = None, by: str | None = None) -> list[Deed]:
    turn = _Turn(draft, "rest", by)
    return turn.taken(turn.rule(draft, turn.actor.character, d4))


def assist(draft: Draft, ally: str, by: str | None = None) -> list[Deed]:
    turn = _Turn(draft, "assist", by)
    other = turn.somebody_else(ally)
    if other.is_against != turn.actor.is_against:
        raise InputError(f"{other.name} is not on {turn.actor.name}'s side.", *see("fight board"))
    return turn.taken(turn.rule(turn.actor.character, other.character), other.name)


def pass_(draft: Draft, by: str | None = None) -> list[Deed]:
    return _Turn(draft, "pass", by).taken(Action())


class _Turn:
    def __init__(self, draft: Draft, action: str, by: str | None) -> None:
        self._draft, self.action, self._is_in_turn = draft, action, by is None
        self.fight, _ = fight_in(draft)
        if action != "pass" and action not in self.fight.fighting.actions:
            raise InputError(f"{self.fight.game.title} has no rule for that. To let the turn go: ", Step("fight pass"))
        self.actor = combatants_called(self.fight, [by])[0] if by is not None else self._whose()

    def _whose(self) -> Combatant:
        """A turn that is corrected stays with whoever took it."""
        if self._draft.circumstances.replace is not None:
            for entry in self._draft.predecessors():
                if isinstance(entry.event, TurnEnded) and entry.stream in self.fight.everyone:
                    return self.fight.everyone[entry.stream]
        if self.fight.actor is None:
            raise InputError(
                "Nobody is standing, so it is nobody's turn. Heal somebody, or run ", Step("fight end"), "."
            )
        return self.fight.actor

    @property
    def rule(self) -> Callable[..., Action]:
        return self.fight.fighting.actions[self.action]

    def somebody_else(self, name: str) -> Combatant:
        if (other := combatants_called(self.fight, [name])[0]) is self.actor:
            raise InputError(
                f"It is {other.name} who acts. Name somebody else, or give ", Option("by", Blank("NAME")), "."
            )
        return other

    def taken(self, action: Action, *arguments: str) -> list[Deed]:
        fight, actor = self.fight, self.actor
        own = [part.event for part in action.parts[:1] if part.stream == actor.stream]
        choices: dict[str, Any] = {key: value for event in own for key, value in step_of(event).options.items()}
        choices |= {} if self._is_in_turn else {"by": actor.name}
        parts = [Part(actor.stream, Acted(fight.stream, self.action, arguments, choices)), *action.parts]
        round_, is_due = fight.order.round, self._is_in_turn and actor is fight.actor
        # A turn that came by some other command, such as a correction, has had no start yet.
        parts += fight.effects_due() if is_due else []
        for part in parts:
            fight.take(part)
        if self._is_in_turn:
            parts.append(Part(actor.stream, TurnEnded(fight.stream, round_, action.cost, fight.spared(actor))))
            fight.take(parts[-1])
        return [Deed((*parts, *passing_on(self._draft, fight)))]


def passing_on(draft: Draft, fight: Fight) -> list[Part]:
    """The start of the next turn. In the middle of a fight that is recorded already, and stays as it is."""
    if not _has_later_turns(draft, fight):
        return list(fight.starts_of_turns())
    replaced = draft.predecessors()
    end = max((each.seq for each in replaced if isinstance(each.event, TurnEnded)), default=0)
    return [
        Part(each.stream, each.event) for each in replaced if isinstance(each.event, EffectActed) and each.seq > end
    ]


def _has_later_turns(draft: Draft, fight: Fight) -> bool:
    """The later lines of a notes file that is redone do not count, since they are all decided again."""
    if draft.circumstances.replace is None and draft.circumstances.before is None:
        return False
    outgoing = draft.predecessors()
    for stream in fight.everyone:
        standing = draft.campaign.timeline(stream).standing
        for entry in standing[split(standing, draft.position()) :]:
            if isinstance(entry.event, TurnEnded) and entry.event.fight == fight.stream and entry not in outgoing:
                return True
    return False
