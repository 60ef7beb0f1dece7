"""The journal."""

from collections.abc import Iterator
from typing import Annotated

from cli.invocation.option_groups import AmendedBy
from cli.invocation.options import argument, named, number, prose, switch
from cli.invocation.reading import Form, ForPlayers, Reading
from cli.terminal.hits import wrapped_with_hits
from cli.terminal.lines import INDENT, SECRET, heading_text
from cli.terminal.output import bold, dim, emit_csv, emit_json, say, wrapped
from projections.basics.search import Search
from projections.basics.wording import listed
from projections.engine.fights import fitting
from projections.engine.sessions import Sessions
from projections.story import noting
from projections.story.noting import WriteNote
from projections.views import story
from projections.views.lines import date_text
from projections.views.players import players_view
from projections.views.story import Note

COLUMNS = ("seq", "date", "session", "story_date", "text", "about", "secret", "on")


def note(
    text: Annotated[str, argument("TEXT", str, "The note."), AmendedBy("--text")],
    about: Annotated[list[str] | None, named("--about", "NAME", "A character, site or operation. Repeatable.")] = None,
    secret: Annotated[bool, switch("--secret", "Players do not see it until you reveal it.")] = False,
) -> WriteNote:
    """Write a note in the journal.

    registrar note "The ferryman won't cross after dark" --about Mira
    """
    return WriteNote(text, about or (), secret)


def journal(
    view: Reading,
    about: Annotated[str | None, named("--about", "NAME", "Only about this character, site or operation.")] = None,
    search: Annotated[str | None, prose("--search", "Only notes with these words, on any entry.")] = None,
    session: Annotated[int | None, number("--session", "Only this game session.", 1)] = None,
    players: ForPlayers = False,
    *,
    form: Form,
) -> None:
    """Read and search the journal.

    registrar journal --search ferryman
    """
    campaign = view.campaign
    wanted = Search(search) if search else None
    shown = players_view(view, view.streams() if search else [], with_story=True) if players else view
    notes = story.journal(shown, session and campaign.sessions.require(session).number, wanted)
    if about and players:
        # Only among what they read, so that a hidden name answers as an unknown one.
        names = set(fitting(about, (name for each in notes for name in each.names)))
        notes = [each for each in notes if names.intersection(each.names)]
    elif about:
        subject = noting.subject_called(campaign, about, view.moment.end)
        notes = [each for each in notes if each.is_about(subject)]
    if form == "json":
        emit_json({"entries": [note_json(each) for each in notes]})
    elif form == "csv":
        emit_csv(COLUMNS, [note_json(each) | {"about": "; ".join(each.names)} for each in notes])
    else:
        advice = "" if players else " Write one with registrar note."
        nothing = "Nothing matches." if about or search or session else f"No notes yet.{advice}"
        say("\n".join(notes_text(notes, campaign.sessions, wanted)).lstrip("\n") or nothing)


def note_json(note: Note) -> dict[str, object]:
    return {key: getattr(note, key) for key in COLUMNS} | {"date": date_text(note.date), "about": note.names}


def notes_text(notes: list[Note], sessions: Sessions, search: Search | None = None) -> Iterator[str]:
    heading = None
    for each in notes:
        if (current := heading_text(each.date, sessions.by_number.get(each.session or 0), each.story_date)) != heading:
            yield from ("", bold(heading := current))
        yield from wrapped_with_hits(each.text, search, f"{each.seq or '':>5}  ", after=SECRET * each.secret)
        yield from map(dim, wrapped(f"Written by {each.by}", INDENT)) if each.by else ()
        if each.about:
            on = f": {each.on}" if each.on else ""
            yield from map(dim, wrapped_with_hits(listed(each.names), search, INDENT, "About ", on))
        elif each.on:
            yield from map(dim, wrapped(each.on, INDENT))
