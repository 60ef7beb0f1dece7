"""An entry as a reader sees it."""

import datetime as dt
from collections.abc import Container, Iterable, Iterator
from itertools import compress
from operator import ne
from typing import Any, NamedTuple

from ledger.entry import BEGINNING, Entry, Position, position
from ledger.events import Combat
from ledger.events.corrections import Amended, Correction, Redated, Voided
from ledger.events.requests import TURN_STREAM
from ledger.timeline import Timeline
from projections.basics.fields import Field, Fields
from projections.basics.names import key_of
from projections.basics.wording import sentence
from projections.engine.campaign import Campaign
from projections.engine.setting import SettingHistory


class Change(NamedTuple):
    before: Any
    after: Any

    @property
    def amount(self) -> int | None:
        """How far a number moved, where having none counts as 0. None if the field holds no number."""
        before, after = self.before or 0, self.after or 0
        if isinstance(before, str) or isinstance(after, str) or before is True or after is True:
            return None
        return after - before


Changes = dict[Field, Change]


def changes_between(before: Fields, after: Fields) -> Changes:
    """A history asks this after every entry, and few fields move, so the search stays out of a Python loop."""
    is_same_shape = [*before] == [*after]
    earlier = before.values() if is_same_shape else map(before.get, after)
    moved = [*compress(after, map(ne, earlier, after.values()))]
    gone = [] if is_same_shape else [key for key, old in before.items() if key not in after and old is not None]
    return {key: Change(before.get(key), after.get(key)) for key in moved + gone}


class Excuse(NamedTuple):
    rule: str
    entry: int
    ruling: str | None


class Line(NamedTuple):
    # None for the expiry of an effect, which no entry records.
    entry: Entry | None
    date: dt.date
    kind: str
    character: str | None
    phrase: str
    working: str | None = None
    voided_by: int | None = None
    is_replaced: bool = False
    changes: Changes | None = None
    excuses: tuple[Excuse, ...] = ()
    # The entry before it was redated or amended.
    as_recorded: Entry | None = None
    is_secret: bool = False
    # What the story's clock showed at its place.
    story_date: str | None = None
    # For an effect that the clock ended, the move that did it.
    cause: Entry | None = None
    # The character's name at the time, if the line must not use their present one.
    subject: str | None = None
    # The phrase with the amounts as they were typed, if other amounts really moved.
    as_typed: str | None = None

    @property
    def seq(self) -> int | None:
        return self.entry.seq or None if self.entry else None

    @property
    def session(self) -> int | None:
        return entry.session if (entry := self.entry or self.cause) else None

    @property
    def position(self) -> Position:
        return entry.position if (entry := self.entry or self.cause) else position(self.date, (0,), 0)

    @property
    def summary(self) -> str:
        return sentence(f"{self.phrase}: {self.working}" if self.working else self.phrase)

    @property
    def is_routine_combat(self) -> bool:
        """A blow that nobody remarked on."""
        entry = self.entry
        remarks = entry and (entry.note or entry.gm_note or entry.ruling or self.excuses or self.voided_by)
        return entry is not None and isinstance(entry.event, Combat) and not remarks


def plain_line(
    history: SettingHistory,
    entry: Entry,
    name: str | None,
    *,
    for_players: bool = False,
    changes: Changes | None = None,
) -> Line:
    event, registry = entry.event, history.registry
    phrase = _correction_phrase(entry) if isinstance(event, Correction) else history.tell(event)
    return Line(
        entry, entry.date, event.kind, name, phrase, None if for_players else registry.working(event), changes=changes
    )


def line_of(entry: Entry, corrections: Timeline, campaign: Campaign) -> Line:
    """An entry as the GM sees it: with its date and notes as corrected, and with what voided or replaced it."""
    directory = campaign.directory
    line = plain_line(campaign.setting_history, corrections.corrected(entry), directory.name_of(entry.stream))
    if entry.event.name_given():
        line = line._replace(subject=directory.subject_of(corrections.corrected(entry)))
    if ender := corrections.voided.get(entry.seq) or corrections.replaced.get(entry.seq):
        return line._replace(voided_by=ender.seq, is_replaced=entry.seq not in corrections.voided)
    return line


def _correction_phrase(entry: Entry) -> str:
    match entry.event:
        case Voided(undo):
            return f"{'undid' if undo else 'voided'} entry {entry.target}"
        case Redated():
            return f"moved entry {entry.target} to {entry.date}"
        case Amended(note, gm_note):
            notes = {"note": note, "GM note": gm_note}
            wordings = [
                f'{kind} now "{text}"' if text else f"{kind} removed"
                for kind, text in notes.items()
                if text is not None
            ]
            return f"amended entry {entry.target} ({', '.join(wordings)})"
    return f"withdrew entry {entry.target}"


def who_sent(entry: Entry) -> str | None:
    """Says which player sent an entry. The mark of a turn gets nothing, because its own sentence says so."""
    if not (sender := entry.marks.sender) or entry.stream == TURN_STREAM:
        return None
    if sender.request is None:
        return f"Played by {sender.player}."
    granter = "on trust" if key_of(entry.author) == key_of(sender.author) else f"by {entry.author}"
    return f"Asked for by {sender.player} in request {sender.request}, and granted {granter}."


def date_text(day: dt.date) -> str | None:
    return None if day == BEGINNING else day.isoformat()


def dated(lines: Iterable[Line], setting_history: SettingHistory) -> list[Line]:
    """Adds the story's dates. A correction is no part of the story, so it gets none."""
    if not (clock := setting_history.clock):
        return list(lines)
    return [
        line
        if line.entry and isinstance(line.entry.event, Correction)
        else line._replace(story_date=clock.date_at(line.position))
        for line in lines
    ]


def marked(lines: Iterable[Line], secrets: Container[Entry]) -> Iterator[Line]:
    return (line._replace(is_secret=True) if line.entry and line.entry in secrets else line for line in lines)
