"""A fight as it stands, worked out from its combatants' entries. The order of turns is never stored."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Self, cast

from attrs import evolve

from ledger.copying import copied
from ledger.entry import Entry, Foldable, Marks, Position
from ledger.events import Debut, Event
from ledger.events.fights import (
    ChangedSides,
    EffectActed,
    EnteredFight,
    FightStarted,
    FoeAppeared,
    OfFight,
    TurnDelayed,
    TurnEnded,
    TurnSkipped,
)
from projections.basics import limits
from projections.engine.character import Character
from projections.engine.deeds import Part
from projections.engine.fights import RecordedFight
from projections.engine.fold import bring_to, fold
from projections.engine.setting import SettingHistory
from projections.engine.values import Effect, running
from projections.fights.delays import WithDelays
from projections.fights.fighting import Combatant, fighting_in
from projections.fights.sightings import Sightings, deeds_in
from projections.fights.subjects import yet_to_act

# How many rounds can pass by themselves in one command.
MOST_SKIPPED = 20


class Fight:
    def __init__(self, recorded: RecordedFight, history: SettingHistory, characters: Iterable[Character]) -> None:
        """As it starts, given all who are ever in it as they are just before."""
        self.stream = recorded.stream
        self.started = cast(FightStarted, recorded.start.event)
        self.game = history.latest.game(self.started.system)
        self.fighting = fighting_in(self.game)
        self.order = WithDelays(self.fighting.order())
        # All who have been in it, in the order of joining.
        self.everyone: dict[str, Combatant] = {}
        self.actor: Combatant | None = None
        # The actor's effects as the turn began.
        self._began_under: list[Effect] = []
        self._history = history
        self.position = recorded.start.position
        self._characters = {each.stream: each for each in characters}
        self._sightings = Sightings()

    def __copy__(self) -> Self:
        other = copied(self)
        other.order, other._characters = copy(self.order), {key: copy(each) for key, each in self._characters.items()}
        other.everyone = {key: evolve(each, character=other._characters[key]) for key, each in self.everyone.items()}
        other.actor = self.actor and other.everyone[self.actor.stream]
        return other

    def replay(self, streams: Iterable[Sequence[Foldable]]) -> Self:
        """Goes on through the next entries of each combatant."""
        for deed in deeds_in(streams):
            for entry in deed:
                self.position = entry.position
                self.take(Part(entry.stream, entry.event), entry.seq)
            self._look_around(deed)
            self.begin_turn()
        return self

    def at(self, now: Position) -> Self:
        """A copy to act in, with nothing having happened until then."""
        later = copy(self)
        later.position = now
        later._catch_up()
        later._drop_the_fallen()
        later.begin_turn()
        return later

    @property
    def combatants(self) -> list[Combatant]:
        """Those who have not left."""
        return [each for each in self.everyone.values() if each.character.fight == self.stream]

    def take(self, part: Part, seq: int = 0) -> None:
        character, event = bring_to(self._characters[part.stream], self._history, self.position), part.event
        if not (character.status or isinstance(event, Debut)):
            return
        if isinstance(event, OfFight) and event.fight == self.stream:
            self._follow(character, event)
        day, place, _ = self.position
        fold(character, [Entry(seq, part.stream, day, event, None, Marks(place[:-1]))], self._history)
        if combatant := self.everyone.get(part.stream):
            self._drop_if_fallen(combatant)

    def _follow(self, character: Character, event: Event) -> None:
        combatant = self.everyone.get(character.stream)
        if isinstance(event, EnteredFight | FoeAppeared):
            self.everyone.pop(character.stream, None)
            is_against = isinstance(event, FoeAppeared) or event.is_against
            self.everyone[character.stream] = Combatant(character, is_against, initiative=event.initiative)
        elif isinstance(event, TurnEnded) and combatant:
            if event.is_automatic:
                self.begin_turn()
            self.order.end_turn(combatant, self.combatants, event.cost)
            self.actor = None
        elif isinstance(event, TurnDelayed) and combatant:
            self.order.delay(combatant, event.after, self.combatants)
            self.actor = None
        elif isinstance(event, ChangedSides) and combatant:
            combatant.is_against = event.is_against
        elif isinstance(event, EffectActed):
            self.begin_turn()

    def _look_around(self, deed: Sequence[Foldable]) -> None:
        characters, were_unseen = self._characters, bool(self._sightings.unseen)
        self._sightings.follow(
            deed,
            knows_name=lambda entry: characters[entry.stream].introduced or not characters[entry.stream].hidden,
            reads_entry=lambda entry: not (characters[entry.stream].hidden or entry.event.is_secret),
        )
        if were_unseen or self._sightings.unseen:
            is_watched = any(each.can_act and not each.character.hidden for each in self.combatants)
            for stream, combatant in self.everyone.items():
                combatant.is_lurking = is_watched and stream in self._sightings.unseen

    def _drop_the_fallen(self) -> None:
        for combatant in self.combatants:
            self._drop_if_fallen(combatant)

    def _drop_if_fallen(self, combatant: Combatant) -> None:
        """Takes a fallen combatant out of the order.

        One whose effects go on while they are down ends their turn first.
        """
        stays = combatant.has_turns if combatant is self.actor else combatant.can_act
        if not (stays and combatant.character.fight == self.stream):
            self.order.drop(combatant)
            self.actor = None if self.actor is combatant else self.actor

    def _catch_up(self) -> None:
        for character in self._characters.values():
            bring_to(character, self._history, self.position)

    def begin_turn(self) -> Combatant | None:
        """Begins a turn, unless one is under way. A turn lasts until its actor acts or falls."""
        if not self.actor:
            self._catch_up()
            if any(each.can_act or each.may_get_up for each in self.combatants):
                self.actor = self.order.move_on(self.combatants)
                self._began_under = running(self.actor.character.effects, self.actor.character.date)
        return self.actor

    def effects_due(self) -> list[Part]:
        """What the actor's effects do as this turn starts, unless that is recorded already."""
        if not (actor := self.actor):
            return []
        effects = (actor.character.effect_called(each.name) for each in self._began_under if each.each_turn)
        return [
            Part(actor.stream, EffectActed(self.stream, each.name, each.each_turn, each.secret))
            for each in effects
            if each and yet_to_act(actor.character, each.name)
        ]

    @property
    def skipped_by(self) -> Effect | None:
        """The effect that takes the actor's turn away. One that came after the turn began does not."""
        effects = (self.actor.character.effect_called(each.name) for each in self._began_under) if self.actor else ()
        return next((each for each in effects if each and each.skips_turns), None)

    @property
    def passes_by_itself(self) -> bool:
        """Whether the turn under way needs no action. If everyone is skipping turns, the GM has to pass them."""
        if self.actor and self.actor.can_act and self.skipped_by:
            return any(each.can_act and _turns_to_skip(each) <= MOST_SKIPPED for each in self.combatants)
        return bool(self.actor and not self.actor.can_act)

    def starts_of_turns(self) -> Iterator[Part]:
        """Goes on to the next who can act: effects can bring somebody down, get them up, or take their turn."""
        passes_left = MOST_SKIPPED * len(self.combatants)
        while actor := self.begin_turn():
            if not (parts := self.effects_due()[:1]):
                if not (self.passes_by_itself and passes_left):
                    return
                parts, passes_left = self._passing(actor), passes_left - 1
            for part in parts:
                yield part
                self.take(part)

    def _passing(self, actor: Combatant) -> list[Part]:
        earlier = {each.name for each in self._began_under}
        spared = tuple(each.name for each in actor.character.effects if each.name not in earlier)
        ended = Part(actor.stream, TurnEnded(self.stream, self.order.round, None, spared, is_automatic=True))
        if actor.can_act and (effect := self.skipped_by):
            return [Part(actor.stream, TurnSkipped(self.stream, effect.name, effect.secret)), ended]
        return [ended]

    def passed_on(self) -> "Fight":
        """As it will be once the turns that pass by themselves are recorded, which the next action does."""
        if not self.passes_by_itself:
            return self
        ahead = copy(self)
        deque(ahead.starts_of_turns(), maxlen=0)
        return ahead

    def spared(self, combatant: Combatant) -> tuple[str, ...]:
        """The effects for which their turn does not count, because it began before them."""
        effects = combatant.character.effects
        # What is still being decided has no entry yet.
        earlier = {
            (each.name, each.entry)
            for each in (self._began_under if combatant is self.actor else effects)
            if each.entry
        }
        timed = (each for each in effects if each.turns or each.each_turn)
        return tuple(each.name for each in timed if (each.name, each.entry) not in earlier)

    def turns(self, among: Sequence[Combatant]) -> Iterator[tuple[int, Combatant]]:
        """The coming turns with their rounds, if nothing changes and every action has the usual cost."""
        fight = self.passed_on()
        order, actor, among = copy(fight.order), fight.actor, [fight.everyone[each.stream] for each in among]
        # Players read this too, so it knows of no secret effect.
        to_skip = {each.stream: _turns_to_skip(each, with_secrets=False) for each in among if each.can_act}
        if min(to_skip.values(), default=0) > MOST_SKIPPED:
            to_skip = dict.fromkeys(to_skip, 0)
        is_under_way = True
        while actor and to_skip:
            if actor.stream in to_skip and (is_under_way or to_skip[actor.stream] <= 0):
                yield order.round, actor
            elif actor.stream in to_skip:
                to_skip[actor.stream] -= 1
            order.end_turn(actor, among, None)
            actor, is_under_way = order.move_on(among), False


def _turns_to_skip(combatant: Combatant, *, with_secrets: bool = True) -> int:
    effects = running(combatant.character.effects, combatant.character.date)
    skipping = (each for each in effects if each.skips_turns and (with_secrets or not each.secret))
    return max((each.turns or limits.AMOUNT for each in skipping), default=0)
