"""The one way in. Every interface builds a command and executes it here, or asks for a view."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from threading import RLock
from typing import Self, overload

from attrs import field, frozen

from ledger.database import Database
from ledger.entry import Entry, Sender
from ledger.log import Log
from projections.application.assembly import REGISTRY
from projections.application.founding import found
from projections.application.kept_folds import KeptFolds
from projections.application.locations import DEFAULT_LOCK_TIMEOUT, database_at
from projections.application.receipts import Receipt, receipt_of
from projections.application.requests.commands import Answer
from projections.application.requests.lobby import Lobby, Player
from projections.application.requests.receiving import foresee, receive
from projections.application.transaction import Transaction
from projections.basics import limits
from projections.basics.advice import Command
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.commands import Found
from projections.engine.moments import When, moment_of
from projections.engine.registry import Registry
from projections.mechanics.asking import NotAllowed
from projections.views.gm import GmView
from projections.views.players import PlayersView, players_view
from projections.views.view import View


@frozen
class Gm:
    name: str = field(converter=limits.checked_name)


Actor = Gm | Player
ANY_PLAYER = Player("Anyone")
USUAL = Circumstances()


def local_time() -> datetime:
    return datetime.now().astimezone()


class Application:
    """One campaign. Any number of threads may use it at once, as other processes may use its database."""

    def __init__(
        self, database: Database, clock: Callable[[], datetime] = local_time, registry: Registry = REGISTRY
    ) -> None:
        self.database = database
        self.clock = clock
        self.registry = registry
        self._latest: Campaign | None = None
        self._folds: KeptFolds | None = None
        self._lobby: Lobby | None = None
        self._lobby_lock = RLock()

    @classmethod
    def at(
        cls,
        location: str,
        clock: Callable[[], datetime] = local_time,
        registry: Registry = REGISTRY,
        lock_timeout: float = DEFAULT_LOCK_TIMEOUT,
    ) -> Self:
        """Given the path of a campaign's file, or a PostgreSQL address."""
        return cls(database_at(location, registry.codec, lock_timeout), clock, registry)

    def found(self, gm: Gm, command: Found, then: Command | None = None) -> Entry:
        """Makes the campaign. If the command to run in it next fails, there is none."""
        with self.database.creating() as log:
            entry = found(log, self.registry.games, command, gm.name, self.clock())
            if then:
                Transaction(self.campaign_in(log.grown(), gm)).execute(then, USUAL)
        return entry

    @overload
    def execute(
        self, actor: Gm, command: Command, circumstances: Circumstances = ..., dry_run: bool = ...
    ) -> Receipt: ...
    @overload
    def execute(self, actor: Player, command: Command, *, dry_run: bool = ...) -> Answer: ...
    def execute(
        self, actor: Actor, command: Command, circumstances: Circumstances = USUAL, dry_run: bool = False
    ) -> Receipt | Answer:
        """Raises `Refused` if a rule forbids it. Once it returns, the entries are committed."""
        if isinstance(actor, Player):
            if circumstances != USUAL:
                raise NotAllowed("Only a GM can give a date, a note or a ruling.")
            return self._receive(actor, command, dry_run)
        with self.database.writing(keep=not dry_run) as log:
            # This command changes the folds, so they are kept again only if it is committed.
            kept, self._folds = self._folds, None
            campaign = self._following_on(log, actor)
            transaction = Transaction(campaign, kept.still_true_in(campaign) if kept else None)
            transaction.execute(command, circumstances)
            receipt = receipt_of(transaction, dry_run)
            kept = KeptFolds(transaction.cursors, log.grown(), {entry.stream for entry in transaction.entries})
        self._folds = None if dry_run else kept
        return receipt

    def _receive(self, player: Player, command: Command, dry_run: bool) -> Answer:
        # Most of the reading is done here, before the lock is taken.
        lobby = self.lobby()
        if dry_run:
            with self.database.reading() as log:
                return foresee(self._following_on(log, player), lobby.outlook(player), command)
        with self.database.writing() as log:
            return receive(self._following_on(log, player), self._lobby_in(log).outlook(player), command)

    def lobby(self) -> Lobby:
        """What invited players may know now. It is the very same one until something is recorded."""
        with self._lobby_lock, self.database.reading() as log:
            return self._lobby_in(log)

    def _lobby_in(self, log: Log) -> Lobby:
        with self._lobby_lock:
            campaign = self.campaign_in(log, ANY_PLAYER)
            if not (self._lobby and self._lobby.is_of(campaign)):
                self._lobby = Lobby(self._following_on(log, ANY_PLAYER), self._lobby)
            return self._lobby

    @overload
    def view(self, actor: Gm, as_of: When = None) -> AbstractContextManager[GmView]: ...
    @overload
    def view(self, actor: Player, as_of: When = None) -> AbstractContextManager[PlayersView]: ...
    def view(self, actor: Actor, as_of: When = None) -> AbstractContextManager[View]:
        """Yields what this actor may know. A GM's view reads the log lazily, so use it only inside the block."""
        return self._view(actor, as_of)

    @contextmanager
    def _view(self, actor: Actor, as_of: When) -> Iterator[View]:
        with self.database.reading() as log:
            campaign = self._following_on(log, actor)
            view = GmView(campaign, moment_of(campaign, as_of))
            yield view if isinstance(actor, Gm) else players_view(view)

    @contextmanager
    def campaign(self, gm: Gm) -> Iterator[Campaign]:
        """All that has been recorded, for a GM who looks across time or at the log itself."""
        with self.database.reading() as log:
            yield self._following_on(log, gm)

    def campaign_in(self, log: Log, actor: Actor) -> Campaign:
        """Reads any log as a campaign, such as the log of a backup."""
        author = actor.name if isinstance(actor, Gm) else Sender(actor.name).author
        return Campaign(log, self.registry, author, self.clock())

    def _following_on(self, log: Log, actor: Actor) -> Campaign:
        campaign = self.campaign_in(log, actor)
        if latest := self._latest:
            campaign.take_over(latest)
        self._latest = campaign
        return campaign
