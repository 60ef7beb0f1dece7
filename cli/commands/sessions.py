"""Game sessions."""

from typing import Annotated

from cli.invocation.options import Characters, argument, name, named, whole
from cli.invocation.reading import Form, Reading
from cli.invocation.recording import Recording
from cli.terminal.tables import answer
from projections.story import session_changes


def session_start(
    draft: Recording,
    title: Annotated[str | None, name("[TITLE]", "What to call it.")] = None,
    absent: Annotated[list[str] | None, named("--absent", "NAME", "Their player is not here. Repeatable.")] = None,
) -> None:
    """Open a game session. Entries take its date until it ends.

    registrar session start "The drowned relay" --on 2026-01-17
    """
    if absent:
        from projections.story.attendance import start_without

        draft.record(start_without(draft, title, absent))
    else:
        draft.record(session_changes.start_session(draft, title))


def session_end(draft: Recording) -> None:
    """End your open session.

    registrar session end
    """
    draft.record(session_changes.end_session(draft))


def session_resume(
    draft: Recording, number: Annotated[int | None, argument("[N]", whole(1), "Your last one if not given.")] = None
) -> None:
    """Open an earlier session again.

    registrar session resume 2
    """
    draft.record(session_changes.resume_session(draft, number))


def session_absent(draft: Recording, names: Characters) -> None:
    """Say who is missing from this session. --all passes over them.

    registrar session absent Tobin
    """
    _mark(draft, names, is_absent=True)


def session_present(draft: Recording, names: Characters) -> None:
    """Say that someone who was absent has come.

    registrar session present Tobin
    """
    _mark(draft, names, is_absent=False)


def _mark(draft: Recording, names: list[str], is_absent: bool) -> None:
    from projections.story.attendance import mark

    draft.record(mark(draft, names, is_absent))


def session_list(view: Reading, form: Form) -> None:
    """List the game sessions, and who came.

    registrar session list
    """
    from projections.views.attendance import who_came

    openings, came = view.campaign.sessions.open, who_came(view)
    rows = [
        session._asdict()
        | {
            "date": session.date.isoformat(),
            "open_for": ", ".join(author for author, opening in openings.items() if opening.session == session) or None,
        }
        | {key: names if form == "json" else ", ".join(names) for key, names in came[session.number]._asdict().items()}
        for session in sorted(view.sessions)
    ]
    columns = {"number": "Session", "date": "Date", "title": "Title", "author": "GM", "open_for": "Open for"}
    columns |= {"present": "Came", "absent": "Absent"}
    answer(form, "sessions", columns, rows, "No sessions yet. Open one with registrar session start.")
