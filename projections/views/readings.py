"""All that a players' view lets them read, in words, so that two views can be compared."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ledger.entry import Entry
from ledger.events.story import Noted
from projections.basics.layout import Fact, Facts
from projections.basics.wording import listed, sentence, signed
from projections.engine.character import Character
from projections.views.lines import Line, date_text, plain_line
from projections.views.players import PlayersView
from projections.views.story import notes_in
from projections.views.tale import fights_in
from projections.views.walk import Walk


class Reading(NamedTuple):
    # Such as "in the journal".
    place: str
    text: str
    # Readings with the same row are printed on one line. A row that is text is printed as their label.
    row: str | int | None = None
    # The day that it is told under. What was only moved to another day is no news.
    date: str | None = None


def newly_read(before: PlayersView, after: PlayersView, but_for: Collection[int]) -> dict[str, list[str]]:
    """What players can read only in `after`, by place. It leaves out what the commands in `but_for` recorded."""
    new = _more(_of_the_story(before, ()), _of_the_story(after, but_for))
    for stream in after.streams():
        name, was_seen = after.name_of(stream), stream in before.streams()
        if was_seen and before.entries(stream) == after.entries(stream):
            continue
        earlier = _of_a_history(before, stream, name, ()) if was_seen else iter(())
        if lines := _more(earlier, _of_a_history(after, stream, name, but_for)):
            sheet = _of_a_sheet(before.character(stream), name) if was_seen else iter(())
            new += [*_more(sheet, _of_a_sheet(after.character(stream), name)), *lines]
    places = defaultdict[str, dict[str | int, list[str]]](dict)
    for index, (place, text, row, date) in enumerate(new):
        if row is None:
            places[place][-1 - index] = [f"{date} {text}" if date else text]
        else:
            places[place].setdefault(f"{row} of {date}" if date else row, []).append(text)
    return {place: [_row_text(*row) for row in rows.items()] for place, rows in places.items()}


def _more(before: Iterator[Reading], after: Iterator[Reading]) -> list[Reading]:
    known = Counter(before)
    elsewhere = [each for each in after if not _take(known, each)]
    moved = Counter(each._replace(date=None) for each in known.elements())
    return [each for each in elsewhere if not _take(moved, each._replace(date=None))]


def _take(readings: Counter[Reading], wanted: Reading) -> bool:
    readings[wanted] -= 1
    return readings[wanted] >= 0


def _row_text(row: str | int, texts: list[str]) -> str:
    return (f"{row}: " if isinstance(row, str) else "") + " · ".join(texts)


def _of_a_sheet(character: Character, name: str) -> Iterator[Reading]:
    layout, place = character.sheet().layout(), f"on {name}'s sheet"
    heading = [layout.name, layout.description, *layout.tags, layout.next]
    figures = [*(Fact(each.label, each.figure) for each in layout.gauges), *layout.counters]
    yield from (Reading(place, text, 0) for text in dict.fromkeys(heading) if text)
    for row, run in enumerate([figures, *layout.tiles], start=1):
        yield from (Reading(place, str(fact), row) for fact in run)
    for each in layout.rows:
        texts = map(str, each.facts) if isinstance(each, Facts) else filter(None, [each.text])
        yield from (Reading(place, text, each.label) for text in texts)
    for card in layout.cards:
        texts = filter(None, [card.subtitle, card.mark, *map(str, card.facts)])
        yield from (Reading(place, text, card.title) for text in texts)
    # Only terms that come from an entry can be news. The others are the rulebook's own formulas.
    for field in character.fields():
        terms = explained.terms if (explained := character.explain(field)) else ()
        for term in (each for each in terms if each.entry and each.amount):
            yield Reading(f"behind {name}'s numbers", signed({field.label: term.amount}), term.label)


def _of_a_history(view: PlayersView, stream: str, name: str, but_for: Collection[int]) -> Iterator[Reading]:
    for line in Walk(view, stream).lines(view.entries(stream)):
        if not (line.entry and line.entry.command in but_for):
            yield _of_a_line(f"in {name}'s history", line)


def _of_the_story(view: PlayersView, but_for: Collection[int]) -> Iterator[Reading]:
    entries = {entry.seq: entry for entry in [*view.news, *view.story()] if entry.command not in but_for}
    for note in notes_in(view):
        if entry := entries.get(note.seq or 0):
            about = [f"(about {listed(note.names)})"] if note.about else []
            yield Reading("in the journal", " ".join([note.text, *about, *_remarks(entry)]))
    for entry in (each for each in entries.values() if not isinstance(each.event, Noted)):
        yield _of_a_line("in the recaps", plain_line(view.setting_history, entry, None, for_players=True))
    fought = (entry for stream in view.streams() for entry in view.entries(stream) if entry.command not in but_for)
    for tale in filter(None, map(view.tale, fights_in(fought))):
        texts = tale.title, *tale.opponents, *(each.note for each in tale.asides)
        yield from (Reading("in the recaps", text, "The fight", str(tale.start[0])) for text in texts if text)


def _of_a_line(place: str, line: Line) -> Reading:
    return Reading(place, " ".join([sentence(line.phrase), *_remarks(line.entry)]), date=date_text(line.date))


def _remarks(entry: Entry | None) -> list[str]:
    labelled = {"Note": entry.note, "Ruling": entry.ruling} if entry else {}
    return [f"{label}: {text}" for label, text in labelled.items() if text]
