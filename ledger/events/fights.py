"""What happens in a fight, in any game that has them. Blows and costs are the game's own events, in the same deeds."""

from collections.abc import Mapping

from attrs import frozen

from ledger.events import EMPTY, Combat, Debut, Document, Event, Payload, Upcast, event


class OfFight(Event):
    __slots__ = ()
    # The stream of the fight.
    fight: str


class Bookkeeping(OfFight):
    __slots__ = ()
    is_implied = True


# In the fight's own stream


@frozen
class Muster(OfFight):
    """Who joins a fight. `streams` is in the order of joining, and the other fields are as the GM gave them."""

    fight: str
    streams: tuple[str, ...]
    party: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    foes: Mapping[str, int] = EMPTY
    values: Mapping[str, str] = EMPTY
    # Whether the foes start out hidden from the players.
    hidden: bool = False


@event("fight-started")
@frozen(kw_only=True)
class FightStarted(Muster):
    system: str
    title: str | None = None
    # Whether effects keep acting on those who are down. True for every fight since format 3.
    lingers: bool = False


@event("fight-joined")
class FightJoined(Muster):
    __slots__ = ()


@event("fight-ended")
@frozen
class FightEnded(OfFight):
    fight: str
    # The XP that was split, if any was asked for.
    xp: int | None = None
    pays_npcs: bool = False
    # Who took the loot: `looter` is their stream, and `receiver` their name.
    looter: str | None = None
    receiver: str | None = None


# In its GM's stream


@event("fight-opened")
@frozen
class FightOpened(Bookkeeping):
    """Points to a GM's latest fight, so that it is found without reading any other."""

    fight: str


# In a combatant's stream


@event("foe-appeared")
@frozen
class FoeAppeared(Bookkeeping, Debut):
    """A foe joins a fight. The event holds the foe's definition, so that a later catalog cannot change the fight."""

    fight: str
    name: str
    definition: Document
    hidden: bool = False
    lingers: bool = False
    # The initiative that was rolled or given. None in a game that does not roll it.
    initiative: int | None = None
    npc = True

    def name_given(self) -> None:  # type: ignore[override]
        return None


@event("fight-entered")
@frozen
class EnteredFight(Bookkeeping, Combat):
    fight: str
    is_against: bool = False
    title: str | None = None
    lingers: bool = False
    # The initiative that was rolled or given. None in a game that does not roll it.
    initiative: int | None = None


@event("fight-left")
@frozen
class LeftFight(OfFight, Combat):
    fight: str
    at_its_end: bool = False

    @property
    def is_implied(self) -> bool:
        return self.at_its_end


@event("acted")
@frozen
class Acted(OfFight, Combat):
    """What a combatant chose to do. What came of it follows in the same deed."""

    fight: str
    action: str
    # Whom it assists.
    ally: str | None = None
    is_out_of_turn: bool = False

    @property
    def is_implied(self) -> bool:
        """Every action but passing and assisting is told by an event of the game's own."""
        return self.action not in ("pass", "assist")


@event("turn-ended")
@frozen
class TurnEnded(Bookkeeping, Combat):
    fight: str
    round: int
    # What the turn takes off a turn meter. None is the usual cost.
    cost: int | None = None
    # Effects that began during this turn. It does not count as one of their turns.
    spared: tuple[str, ...] = ()
    # Nobody typed it: the turn passed as part of the deed before it.
    is_automatic: bool = False


@event("turn-delayed")
@frozen
class TurnDelayed(OfFight, Combat):
    fight: str
    # Whom the combatant waits for: `after` is their stream, and `awaited` their name.
    after: str
    awaited: str


@event("sides-changed")
@frozen
class ChangedSides(OfFight, Combat):
    fight: str
    is_against: bool


@event("turn-skipped")
@frozen
class TurnSkipped(OfFight, Combat):
    """An effect took away its bearer's turn. This is part of the deed that ended the turn before."""

    fight: str
    name: str
    is_unseen: bool = False

    secret_if = "is_unseen"


@event("effect-acted")
@frozen
class EffectActed(OfFight, Combat):
    """An effect changed its bearer's pools as their turn began. This is part of the deed that ended the turn before."""

    fight: str
    name: str
    amounts: Mapping[str, int]
    is_unseen: bool = False
    secret_if = "is_unseen"

    def damage_to(self, pool: str) -> int:
        return max(0, -self.amounts.get(pool, 0))


def _without_the_typed_words(old: Payload) -> Payload:
    """Format 2 stored the typed words. Only the ally and acting out of turn are not in the deed's other events."""
    ally = old["arguments"][0] if old["action"] == "assist" else None
    is_out_of_turn = "by" in old.get("choices", ())
    return {"fight": old["fight"], "action": old["action"], "ally": ally, "is_out_of_turn": is_out_of_turn}


UPCASTS = [Upcast(["acted"], 2, _without_the_typed_words)]
