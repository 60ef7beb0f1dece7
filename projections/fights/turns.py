"""Acting in a fight. A turn is one deed: the action, all that came of it, and the start of the next turn."""

from collections.abc import Callable
from itertools import islice, takewhile
from typing import Any

from attrs import evolve

from ledger.errors import InputError
from ledger.events.fights import Acted, EffectActed, TurnDelayed, TurnEnded, TurnSkipped
from projections.basics import limits
from projections.basics.advice import Help, Input, Page, given_in, see, unfilled
from projections.basics.wording import counted
from projections.engine.character import Character
from projections.engine.commands import Undo
from projections.engine.cursors import split
from projections.engine.deeds import Advice, Decision, Deed, Notice, Part
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.fights.commands import Assist, DelayTurn, EndFight, Hit, PassTurn, RestInFight, UseInFight
from projections.fights.fight import Fight
from projections.fights.fighting import Combatant, Fighting
from projections.fights.finding import combatants_called, fight_in
from projections.mechanics.acts import Action, using, with_bare_dice
from projections.mechanics.verbs import Use, inputs_given, own_choices

# How many turns ahead a delay looks for whom it waits for.
MOST_WAITED = 1000


def hit(situation: Situation, command: Hit) -> Decision:
    turn = _Turn(situation, "hit", command.by)
    fighting, title = turn.fight.fighting, turn.fight.game.title
    if not fighting.hit_dice and command.d20 is None:
        command = _with_the_roll_as_d20(command)
    for foreign in (each for each in command.choices if not isinstance(each, fighting.hit_choices)):
        for name in inputs_given(foreign):
            raise InputError(Input(Hit, name), f" does not apply to {title}.", *see(Help(Hit)))
    other, dice = turn.somebody_else(command.target), ("d20", *fighting.hit_dice)
    if len(command.dice) > len(dice):
        raise InputError(f"A hit in {title} takes {counted(len(dice), 'number')} after its target.")
    choices: Any = own_choices(command.choices, fighting.hit_choices)
    bare = dict(zip(dice, command.dice, strict=False))
    for name in filter(bare.__contains__, [*inputs_given(command), *inputs_given(choices)]):
        raise InputError(Input(Hit, name), " is also given as a bare number. Give it once.")
    command = evolve(command, d20=bare.pop("d20", command.d20), choices=[evolve(choices, **bare)])
    action = turn.rule(situation, turn.actor.character, other.character, command)
    remarks = [Notice(f"{other.name} was down already.")] * other.character.is_down
    # It is what a GM who has lost track of the turn does.
    remarks += [Notice(f"{other.name} is on {turn.actor.name}'s own side.")] * (
        other.is_against == turn.actor.is_against
    )
    return [*turn.taken(action), *remarks]


def _with_the_roll_as_d20(command: Hit) -> Hit:
    """Where a hit has no other die, any game's word for a roll means that one."""
    for each in command.choices:
        if [*inputs_given(each)] == ["roll"]:
            face = limits.checked_number(given_in(each)["roll"], "d20", 1, 20)
            return evolve(command, d20=face, choices=[other for other in command.choices if other is not each])
    return command


def use(situation: Situation, command: UseInFight) -> Decision:
    turn = _Turn(situation, "use", command.by)
    command = with_bare_dice(situation, turn.actor.character, command)
    others = [each.character for each in combatants_called(turn.fight, command.targets)]
    return turn.taken(turn.rule(situation, turn.actor.character, command, others))


def rest(situation: Situation, command: RestInFight) -> Decision:
    turn = _Turn(situation, "rest", command.by)
    return turn.taken(turn.rule(situation, turn.actor.character, command.d4))


def assist(situation: Situation, command: Assist) -> Decision:
    turn = _Turn(situation, "assist", command.by)
    other = turn.somebody_else(command.ally)
    if other.is_against != turn.actor.is_against:
        raise InputError(f"{other.name} is not on {turn.actor.name}'s side.", *see(Page.BOARD))
    return turn.taken(turn.rule(turn.actor.character, other.character), other.name)


def pass_(situation: Situation, command: PassTurn) -> Decision:
    return _Turn(situation, "pass", command.by).taken(Action())


def delay(situation: Situation, command: DelayTurn) -> Decision:
    turn = _Turn(situation, "delay", None)
    fight, actor = turn.fight, turn.actor
    ahead = (each for _, each in islice(fight.turns(fight.combatants), 1, MOST_WAITED))
    before_their_next = list(takewhile(lambda each: each.stream != actor.stream, ahead))
    if command.after is not None:
        (awaited,) = combatants_called(fight, [command.after])
    else:
        # Waiting for one whom the players cannot see would give them away.
        awaited = next((each for each in before_their_next if not each.is_lurking), actor)
    if all(each.stream != awaited.stream for each in before_their_next):
        who = "Nobody else acts" if awaited is actor else f"{awaited.name} does not act"
        raise InputError(f"{who} before {actor.name}'s next turn. To let this one go: ", PassTurn)
    fight.take(part := Part(actor.stream, TurnDelayed(fight.stream, awaited.stream, awaited.name)))
    return [*turn.recorded([part]), Notice(f"{actor.name} acts after {awaited.name}.")]


def use_without_a_turn(situation: Situation, command: Use) -> Decision:
    """A game's `Use`, which a GM may have meant as the user's turn."""
    user: Character = situation.character(command.character)
    command = with_bare_dice(situation, user, command)
    fighting, others = user.game.part(Fighting), situation.characters(list(command.targets), user.game)
    action = (fighting.actions["use"] if fighting else using)(situation, user, command, others)
    yield Deed(tuple(action.parts))
    yield from action.remarks
    if user.fight and not situation.is_past:
        yield Advice("That took no turn. To spend one on it: ", Undo, ", then ", UseInFight)


class _Turn:
    def __init__(self, situation: Situation, action: str, by: str | None) -> None:
        self._situation, self.action, self._is_in_turn = situation, action, by is None
        self.fight, _ = fight_in(situation)
        if action not in ("pass", "delay", *self.fight.fighting.actions):
            raise InputError(f"{self.fight.game.title} has no rule for that. To let the turn go: ", PassTurn)
        # Where some other command, such as damage, passed the turn to somebody who cannot take it.
        is_behind = self.fight.passes_by_itself and situation.circumstances.replace is None
        self._passed = list(self.fight.starts_of_turns()) if is_behind and by is None else []
        self.actor = combatants_called(self.fight, [by])[0] if by is not None else self._whose()

    def _whose(self) -> Combatant:
        """A turn that is corrected stays with whoever took it."""
        if self._situation.circumstances.replace is not None:
            for entry in self._situation.predecessors():
                if isinstance(entry.event, TurnEnded | TurnDelayed) and entry.stream in self.fight.everyone:
                    return self.fight.everyone[entry.stream]
        if self.fight.actor is None or not self.fight.actor.can_act:
            raise InputError("Nobody is standing, so it is nobody's turn. Heal somebody, or run ", EndFight, ".")
        if self.action != "pass" and (effect := self.fight.skipped_by):
            raise InputError(f"{self.fight.actor.name} loses this turn to {effect.name}. To let it go: ", PassTurn)
        return self.fight.actor

    @property
    def rule(self) -> Callable[..., Action]:
        return self.fight.fighting.actions[self.action]

    def somebody_else(self, name: str) -> Combatant:
        if (other := combatants_called(self.fight, [name])[0]) is self.actor:
            raise InputError(
                f"It is {other.name} who acts. Name somebody else, or give ", Input(Hit, "by", unfilled("NAME")), "."
            )
        return other

    def taken(self, action: Action, ally: str | None = None) -> Decision:
        fight, actor = self.fight, self.actor
        parts = [Part(actor.stream, Acted(fight.stream, self.action, ally, not self._is_in_turn)), *action.parts]
        round_, is_due = fight.order.round, self._is_in_turn and actor is fight.actor
        # A turn that came by some other command, such as a correction, has had no start yet.
        parts += fight.effects_due() if is_due else []
        for part in parts:
            fight.take(part)
        if self._is_in_turn:
            parts.append(Part(actor.stream, TurnEnded(fight.stream, round_, action.cost, fight.spared(actor))))
            fight.take(parts[-1])
        return [*self.recorded(parts), *action.remarks]

    def recorded(self, parts: list[Part]) -> list[Deed]:
        """With the turns that passed by themselves before it, and the start of the next."""
        passed = [Deed(tuple(self._passed))] * bool(self._passed)
        return [*passed, Deed((*parts, *passing_on(self._situation, self.fight)))]


def passing_on(situation: Situation, fight: Fight) -> list[Part]:
    """The parts that start the next turn. A correction in the middle of a fight keeps those that were recorded."""
    if not _has_later_turns(situation, fight):
        return list(fight.starts_of_turns())
    replaced, parts, woken = situation.predecessors(), [], set()
    own = (each.seq for each in replaced if isinstance(each.event, TurnEnded) and not each.event.is_automatic)
    end = max(own, default=0)
    for entry in (each for each in replaced if each.seq > end and each.stream in fight.everyone):
        # One whom the correction has spared an effect is owed the turn that it took.
        event, character = entry.event, fight.everyone[entry.stream].character
        if isinstance(event, TurnSkipped) and not character.effect_called(event.name):
            woken.add(entry.stream)
        if isinstance(event, EffectActed) or (isinstance(event, TurnSkipped | TurnEnded) and entry.stream not in woken):
            parts.append(Part(entry.stream, event))
    return parts


def _has_later_turns(situation: Situation, fight: Fight) -> bool:
    """The later lines of a notes file that is redone do not count, since they are all decided again."""
    if situation.circumstances.replace is None and situation.circumstances.before is None:
        return False
    outgoing = situation.predecessors()
    for stream in fight.everyone:
        standing = situation.campaign.timeline(stream).standing
        for entry in standing[split(standing, situation.position()) :]:
            event = entry.event
            if isinstance(event, TurnEnded | TurnDelayed) and event.fight == fight.stream and entry not in outgoing:
                return True
    return False


SUBJECT = Subject(
    handlers=[hit, use, rest, assist, pass_, delay],
)
