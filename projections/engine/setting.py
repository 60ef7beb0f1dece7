"""The campaign around the characters: games, house rules, catalog and sites, as they stood at any position."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, cast

from ledger.codec import CONVERTER
from ledger.copying import copied
from ledger.entry import Entry, Foldable, Position
from ledger.errors import DamagedEntry, InputError, Words
from ledger.events import Document, Event
from ledger.events.campaign import CampaignFounded, Defined, GameTakenUp, RuleSet, RuleValue, SiteApproved, SiteClosed
from ledger.timeline import POSITION
from projections.basics.advice import Page, unfilled
from projections.basics.house_rules import HouseRule
from projections.basics.money import Coins, told_in_coins
from projections.basics.names import key_of, pick, pick_by_words
from projections.engine.clock import Clock
from projections.engine.commands import AddGame, LoadCatalog, Redate
from projections.engine.game import Definition, Game, WrongGame, only_a_stash
from projections.engine.registry import Registry
from projections.engine.streams import is_stash, system_of

T = TypeVar("T")
E = TypeVar("E", bound=Foldable)
D = TypeVar("D", bound=Definition)


class Site(NamedTuple):
    name: str
    kind: str
    is_open: bool = True
    is_permanent: bool = False


class SettingChange:
    """One value of a game, rule, definition or site, which holds until the next."""

    __slots__ = ("_meaning", "entry", "step", "value")

    def __init__(self, step: int, value: Any, entry: Entry) -> None:
        # How many of the campaign's entries have taken effect once this one holds.
        self.step = step
        self.value = value
        self.entry = entry

    def meaning(self, read: Callable[[Any], T]) -> T:
        """What was stored, as a typed value. It is read once, however many settings share it."""
        if not hasattr(self, "_meaning"):
            self._meaning: Any = read(self.value)
        return cast(T, self._meaning)


STEP = attrgetter("step")
# By table, and then by key.
Changes = dict[str, dict[str, list[SettingChange]]]


class SettingHistory:
    """Every change to every game, rule, definition and site, and beside them the story's clock."""

    def __init__(
        self, registry: Registry, entries: list[Entry], clock_entries: Callable[[], list[Entry]] = list
    ) -> None:
        if not entries or not isinstance(entries[0].event, CampaignFounded):
            raise DamagedEntry(1)
        self.registry = registry
        self.entries = entries
        self.founding = entries[0].event
        self.changes: Changes = defaultdict(lambda: defaultdict(list))
        for step, entry in enumerate(entries, start=1):
            for table, key, value in self._changes_by(entry):
                self.changes[table][key].append(SettingChange(step, value, entry))
        self._positions = [entry.position for entry in entries]
        keys_ever = cache(partial(_keys_ever, self.changes))
        self._steps = [Setting(registry, self.changes, keys_ever, step + 1) for step in range(len(entries))]
        self.latest = self._steps[-1]
        self.clock_entries = clock_entries
        self._earlier_clock: Clock | None = None
        # Only in the players' view. See `Character.secret_now`.
        self.secret_now: frozenset[tuple[str, str]] | None = None
        # How a fold reads a movement. A view's entries have their names looked up already.
        self.event_of: Callable[[Foldable], Event] = attrgetter("event")

    @cached_property
    def clock(self) -> Clock | None:
        """It is read only when asked for: by a history, or by a fold that meets an effect which counts days."""
        if not (entries := self.clock_entries()):
            return None
        return Clock(entries, self._earlier_clock)

    @property
    def clock_or_blank(self) -> Clock:
        """For a story with no dates yet, one that was never set."""
        return self.clock or Clock([])

    def for_players(self, secret_now: frozenset[tuple[str, str]]) -> "SettingHistory":
        """Characters who are folded with it go without the modifiers of secret things."""
        other = copied(self)
        other.secret_now = secret_now
        return other

    @cached_property
    def purses(self) -> dict[str, Coins]:
        """By counter, the coins that it is told in, unless two games disagree."""
        games = self.latest.games
        return {
            unit: coins
            for game in games
            for unit, coins in game.purses.items()
            if all(each.purses.get(unit) == coins for each in games if any(one.name == unit for one in each.counters))
        }

    def tell(self, event: Event) -> str:
        return self.registry.tell(told_in_coins(event, self.purses) if self.purses else event)

    def with_clock(self, clock_entries: Callable[[], list[Entry]]) -> "SettingHistory":
        other = copied(self)
        other.clock_entries = clock_entries
        other._earlier_clock = vars(other).pop("clock", self._earlier_clock)
        return other

    def looking_up(self, event_of: Callable[[Foldable], Event]) -> "SettingHistory":
        other = copied(self)
        other.event_of = event_of
        return other

    def _changes_by(self, entry: Entry) -> Iterator[tuple[str, str, Any]]:
        match entry.event:
            case CampaignFounded(rulebooks=rulebooks):
                for system, book in rulebooks.items():
                    yield from _brought_by(system, book)
            case GameTakenUp(system, book):
                yield from _brought_by(system, book)
            case RuleSet(key, value):
                yield "rule", key, value
            case Defined(table, name, definition):
                yield table, key_of(name), {"name": name, **definition}
            case SiteApproved(name, kind):
                yield "site", key_of(name), Site(name, kind)
            case SiteClosed(name):
                earlier = self.changes["site"].get(key_of(name))
                yield "site", key_of(name), Site(name, earlier[-1].value.kind if earlier else "other", False)

    def at(self, position: Position) -> "Setting":
        """What holds for an entry at this position."""
        return self._steps[max(0, bisect_left(self._positions, position) - 1)]

    def after(self, entry: Entry) -> "Setting":
        return self._steps[bisect_left(self._positions, entry.position)]

    def stretches(self, entries: Sequence[E]) -> Iterator[tuple["Setting", Sequence[E]]]:
        """Cut a character's entries wherever the setting changes."""
        start = 0
        while start < len(entries):
            setting = self.at(entries[start].position)
            end = len(entries)
            if setting is not self.latest:
                end = bisect_left(entries, self._positions[setting.step], lo=start, key=POSITION)
            yield setting, entries[start:end]
            start = end


def _brought_by(system: str, book: Document) -> Iterator[tuple[str, str, Any]]:
    yield "game", system, book
    for key, value in book.get("rules", {}).items():
        yield "rule", f"{system}.{key}", value
    for name, kind in book.get("sites", {}).items():
        yield "site", key_of(name), Site(name, kind, is_permanent=True)
    for table, definitions in book.get("catalog", {}).items():
        for definition in definitions:
            yield f"{system}.{table}", key_of(definition["name"]), definition


def _keys_ever(changes: Changes, table: str, flag: str) -> list[str]:
    return [key for key, own in changes[table].items() if any(each.value.get(flag) for each in own)]


class Setting:
    """The campaign at one position."""

    def __init__(self, registry: Registry, changes: Changes, keys_ever: Callable[[str, str], list[str]], step: int):
        self.registry = registry
        self.step = step
        self._changes, self._keys_ever = changes, keys_ever
        self._known: dict[object, Any] = {}

    def last_change(self, table: str, key: str) -> SettingChange | None:
        changes = self._changes[table].get(key, [])
        count = bisect_right(changes, self.step, key=STEP)
        return changes[count - 1] if count else None

    def last_changes(self, table: str) -> dict[str, SettingChange]:
        return {key: change for key in self._changes[table] if (change := self.last_change(table, key))}

    def __getitem__(self, rule: HouseRule[T]) -> T:
        if rule not in self._known:
            self._known[rule] = rule.meaning(self.stored(rule))
        return cast(T, self._known[rule])

    def stored(self, rule: HouseRule[Any]) -> RuleValue:
        change = self.last_change("rule", rule.key)
        return cast(RuleValue, change.value) if change else self.default(rule)

    def default(self, rule: HouseRule[Any]) -> RuleValue:
        """A rule that is newer than the campaign's copy of the rulebook has this release's default."""
        system, _, name = rule.key.partition(".")
        own = self.rulebook(system)["rules"]
        return cast(RuleValue, (own if name in own else self.registry.games.printed_rulebook(system)["rules"])[name])

    @property
    def systems(self) -> list[str]:
        """The campaign's games, in their order."""
        return list(self.last_changes("game"))

    @property
    def games(self) -> list[Game[Any]]:
        return [self.game(system) for system in self.systems]

    def game(self, system: str) -> Game[Any]:
        if system not in self._known:
            self._known[system] = self._edition(system).meaning(partial(self.registry.games.build, system))
        return cast(Game[Any], self._known[system])

    def require_own(self, game: Game[Any], stream: str, name: str) -> None:
        if is_stash(stream):
            raise only_a_stash(name)
        self.require_same_game(game, stream, name)

    def require_same_game(self, game: Game[Any], stream: str, name: str) -> None:
        theirs = self.game(system_of(stream) or game.system)
        if theirs.system != game.system:
            raise WrongGame(name, theirs.role_of(stream), theirs, f"this is for {game.noun}s of {game.title}")

    def rulebook(self, system: str) -> Document:
        return cast(Document, self._edition(system).value)

    def _edition(self, system: str) -> SettingChange:
        if change := self.last_change("game", system):
            return change
        if later := self._changes["game"].get(system):
            raise InputError(f"{system} ", *_joins("campaign", later[0].entry))
        raise InputError(f"This campaign does not play {system}. To take it up: ", AddGame(system))

    def site(self, name: str) -> Site | None:
        change = self.last_change("site", key_of(name))
        return change.value if change else None

    def sites(self) -> list[Site]:
        return [change.value for change in self.last_changes("site").values()]

    def find(self, cls: type[D], name: str | None) -> D | None:
        if (key := (cls, name)) not in self._known:
            change = self.last_change(cls.table, key_of(name or ""))
            self._known[key] = change and change.meaning(lambda stored: CONVERTER.structure(stored, cls))
        return cast("D | None", self._known[key])

    def has_secret_modifiers(self, system: str, name: str) -> bool:
        found = (self.find(cls, name) for cls in self.game(system).tables)
        return any(each.has_secret_modifiers for each in found if each)

    def all(self, cls: type[D]) -> list[D]:
        if cls not in self._known:
            self._known[cls] = [self.find(cls, key) for key in self.last_changes(cls.table)]
        return cast("list[D]", self._known[cls])

    def flagged(self, cls: type[D], flag: str) -> list[D]:
        """The definitions that set this flag. A catalog makes a setting of each one, so none goes through them all."""
        found = (self.find(cls, key) for key in self._keys_ever(cls.table, flag))
        return [each for each in found if each and getattr(each, flag)]

    def require(self, cls: type[D], name: str) -> D:
        """A definition that a GM has named."""
        if found := self.find(cls, name):
            return found
        advice: Words = "See ", Page.CATALOG, ", or add it with ", LoadCatalog(unfilled("FILE")), "."
        if later := self._changes[cls.table].get(key_of(name)):
            advice = "It ", *_joins("catalog", later[0].entry)
        known = {each.name: each for each in self.all(cls)}
        return known[(pick if later else pick_by_words)(name, known, cls.table.partition(".")[2], advice)]


def _joins(what: str, entry: Entry) -> Words:
    return f"joins the {what} on {entry.date} (entry {entry.seq}); ", Redate, " can move that."
