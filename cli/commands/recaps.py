"""A session written up for the group's chat."""

from typing import Annotated

from cli.commands.sharing import ForGm
from cli.invocation.options import AsJson, argument, switch, whole
from cli.invocation.reading import Reading
from cli.terminal.markdown import in_parts, recap_markdown
from cli.terminal.output import emit_json, say
from projections.views import recap as recaps
from projections.views.players import players_view


def _session_number(text: str) -> int:
    return whole(1)(text.lower().removeprefix("session:"))


def recap(
    session: Annotated[
        int | None, argument("[SESSION]", _session_number, "If not given, the last, or your own of that evening.")
    ] = None,
    *,
    view: Reading,
    gm: ForGm = False,
    full: Annotated[bool, switch("--full", "Every line in order: each purchase, and each turn of a fight.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write up a session as Markdown for the group's chat, without secrets.

    registrar recap
    registrar recap 2 --full --gm
    """
    played = recaps.session_to_recap(view, session)
    told = recaps.recap(view if gm else players_view(view, session=played.number), played, in_full=full)
    parts = in_parts(lines := list(recap_markdown(told, with_turns=full)))
    if as_json:
        when = {"date": told.session.date.isoformat(), "story_date": told.story_dates[-1] if told.story_dates else None}
        emit_json({"session": told.session.number, **when, "markdown": "\n".join(lines), "parts": parts})
    else:
        why = f"of {len(parts)}: one chat message cannot hold it all"
        later = (f"\n----- Part {number} {why} -----\n\n{part}" for number, part in enumerate(parts[1:], 2))
        say("\n".join([parts[0], *later]))
