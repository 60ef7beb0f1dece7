"""What players get: a recap for the chat, and a site."""

from pathlib import Path
from typing import Annotated

from cli.invocation.options import AsJson, argument, path, switch, whole
from cli.invocation.reading import Reading
from cli.invocation.workspace import Workspace
from cli.terminal.markdown import in_parts, recap_markdown
from cli.terminal.output import emit_json, say
from ledger.errors import InputError
from projections.basics.wording import counted
from projections.views import recap as recaps
from projections.views.armory import armory
from projections.views.chronicle import chronicle
from projections.views.players import players_view

ForGm = Annotated[bool, switch("--gm", "For your eyes: with GM notes, secret effects and NPCs.")]


def _session_number(text: str) -> int:
    return whole(1)(text.lower().removeprefix("session:"))


def recap(
    session: Annotated[int | None, argument("[SESSION]", _session_number, "The last one if not given.")] = None,
    *,
    view: Reading,
    gm: ForGm = False,
    as_json: AsJson = False,
) -> None:
    """Write up a session as Markdown for the group's chat, without secrets.

    registrar recap
    registrar recap 2 --gm
    """
    played = recaps.session_to_recap(view, session)
    streams = view.took_part(played.number)
    told = recaps.recap(view if gm else players_view(view, streams, played.number), played, streams)
    parts = in_parts(lines := list(recap_markdown(told)))
    if as_json:
        when = {"date": told.session.date.isoformat(), "story_date": told.story_dates[-1] if told.story_dates else None}
        emit_json({"session": told.session.number, **when, "markdown": "\n".join(lines), "parts": parts})
    else:
        later = (f"\n----- Part {number} of {len(parts)} -----\n\n{part}" for number, part in enumerate(parts[1:], 2))
        say("\n".join([parts[0], *later]))


def publish(
    workspace: Workspace,
    folder: Annotated[str, path("FOLDER", "Where to write it.")],
    view: Reading,
    gm: ForGm = False,
    with_armory: Annotated[
        bool, switch("--armory", "Add the catalog, each character's options, and descriptions of what they have.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Write a static site of sheets and recaps, without secrets.

    registrar publish site
    """
    from cli.site.folder import SiteFolder
    from cli.site.marks import campaign_id
    from cli.site.pages import pages

    if not folder.strip():
        raise InputError("The folder's name is empty. Give a folder of its own for the site.")
    site = SiteFolder(Path(folder), Path(workspace.location), campaign_id(view.setting_history), for_players=not gm)
    shown = view if gm else players_view(view)
    stock = armory(shown, view.campaign.setting_history.latest) if with_armory else None
    files = dict(pages(chronicle(shown), site.published, stock))
    unchanged, removed = site.write(files)
    if as_json:
        emit_json({"folder": folder, "written": list(files), "unchanged": unchanged, "removed": removed})
        return
    wrote = f"Wrote {counted(len(files) - len(unchanged), 'file')}" + f" and removed {len(removed):,}" * bool(removed)
    say(f"{wrote}." + f" {len(unchanged):,} had not changed." * bool(unchanged))
    say(f"Open {Path(folder) / 'index.html'}." + ("" if not gm else " It holds your secrets: do not share it."))
