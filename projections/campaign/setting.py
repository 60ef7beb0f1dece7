"""The campaign around the characters: house rules, catalog and sites, as they stood at any position."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

import projections.games  # noqa: F401
from ledger.codec import CONVERTER
from ledger.entry import Entry, Position
from ledger.errors import DamagedEntry
from ledger.events.campaign import CampaignFounded, Defined, RuleSet, SiteApproved, SiteClosed
from ledger.timeline import POSITION
from projections.words.names import key_of, pick


class Definition(Protocol):
    table: ClassVar[str]

    @property
    def name(self) -> str: ...


D = TypeVar("D", bound=Definition)


class Site(NamedTuple):
    name: str
    kind: str
    is_open: bool = True
    is_permanent: bool = False


class Version(NamedTuple):
    # How many of the campaign's entries have taken effect once this one holds.
    step: int
    value: Any
    entry: Entry


STEP = attrgetter("step")


class SettingHistory:
    """Every version of every rule, definition and site."""

    def __init__(self, entries: list[Entry]) -> None:
        if not entries or not isinstance(entries[0].event, CampaignFounded):
            raise DamagedEntry(1)
        self.entries = entries
        self.founding = entries[0].event
        self.versions: dict[str, dict[str, list[Version]]] = defaultdict(lambda: defaultdict(list))
        for step, entry in enumerate(entries, start=1):
            for table, key, value in self._changes(entry):
                self.versions[table][key].append(Version(step, value, entry))
        self._positions = [entry.position for entry in entries]
        self._steps = [Setting(self.founding, self.versions, step + 1) for step in range(len(entries))]
        self.latest = self._steps[-1]

    def _changes(self, entry: Entry) -> Iterator[tuple[str, str, Any]]:
        match entry.event:
            case CampaignFounded(rulebooks=rulebooks):
                for system, book in rulebooks.items():
                    for key, value in book["rules"].items():
                        yield "rule", f"{system}.{key}", value
                    for name, kind in book.get("sites", {}).items():
                        yield "site", key_of(name), Site(name, kind, is_permanent=True)
                    for table, definitions in book.get("catalog", {}).items():
                        for definition in definitions:
                            yield f"{system}.{table}", key_of(definition["name"]), definition
            case RuleSet(key, value):
                yield "rule", key, value
            case Defined(table, name, definition):
                yield table, key_of(name), {"name": name, **definition}
            case SiteApproved(name, kind):
                yield "site", key_of(name), Site(name, kind)
            case SiteClosed(name):
                earlier = self.versions["site"].get(key_of(name))
                yield "site", key_of(name), Site(name, earlier[-1].value.kind if earlier else "other", False)

    def at(self, position: Position) -> "Setting":
        """What holds for an entry at this position."""
        return self._steps[max(0, bisect_left(self._positions, position) - 1)]

    def after(self, entry: Entry) -> "Setting":
        return self._steps[bisect_left(self._positions, entry.position)]

    def stretches(self, entries: Sequence[Entry]) -> Iterator[tuple["Setting", Sequence[Entry]]]:
        """Cut a character's entries wherever the setting changes."""
        start = 0
        while start < len(entries):
            setting = self.at(entries[start].position)
            end = len(entries)
            if setting is not self.latest:
                end = bisect_left(entries, self._positions[setting.step], lo=start, key=POSITION)
            yield setting, entries[start:end]
            start = end


class Setting:
    """The campaign at one position."""

    def __init__(self, founding: CampaignFounded, versions: dict[str, dict[str, list[Version]]], step: int):
        self.rulebooks = founding.rulebooks
        self.step = step
        self._versions = versions
        self._definitions: dict[tuple[str, str], Any] = {}
        self._tables: dict[str, list[Any]] = {}

    def version(self, table: str, key: str) -> Version | None:
        versions = self._versions[table].get(key, [])
        count = bisect_right(versions, self.step, key=STEP)
        return versions[count - 1] if count else None

    def versions(self, table: str) -> dict[str, Version]:
        return {key: version for key in self._versions[table] if (version := self.version(table, key))}

    def rule(self, key: str) -> Any:
        version = self.version("rule", key)
        assert version, f"the founding entry holds every rule, but not {key}"
        return version.value

    def factor(self, key: str) -> Fraction:
        """Exact, so that 100 × 0.29 rounds down to 29."""
        return Fraction(str(self.rule(key)))

    def site(self, name: str) -> Site | None:
        version = self.version("site", key_of(name))
        return version.value if version else None

    def sites(self) -> list[Site]:
        return [version.value for version in self.versions("site").values()]

    def find(self, cls: type[D], name: str | None) -> D | None:
        key = cls.table, key_of(name or "")
        if key not in self._definitions:
            version = self.version(*key)
            self._definitions[key] = version and CONVERTER.structure(version.value, cls)
        found: D | None = self._definitions[key]
        return found

    def all(self, cls: type[D]) -> list[D]:
        if cls.table not in self._tables:
            self._tables[cls.table] = [self.find(cls, key) for key in self.versions(cls.table)]
        return self._tables[cls.table]

    def require(self, cls: type[D], name: str) -> D:
        """A definition that a GM has named."""
        if found := self.find(cls, name):
            return found
        noun = cls.table.partition(".")[2]
        advice = "See registrar catalog list, or add it with registrar catalog load FILE."
        if later := self._versions[cls.table].get(key_of(name)):
            first = later[0].entry
            advice = f"It joins the catalog on {first.date} (entry {first.seq}); registrar redate can move that."
        known = {each.name: each for each in self.all(cls)}
        return known[pick(name, known, noun, advice)]
