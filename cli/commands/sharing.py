"""The players' site."""

from pathlib import Path
from typing import Annotated

from cli.invocation.options import AsJson, path, switch
from cli.invocation.reading import Reading
from cli.invocation.workspace import Workspace
from cli.terminal.output import emit_json, say
from ledger.errors import InputError
from projections.basics.wording import counted
from projections.views.armory import armory
from projections.views.chronicle import Chronicle
from projections.views.forms import catalog_of
from projections.views.players import players_view

ForGm = Annotated[bool, switch("--gm", "Your own copy, including GM notes, secret effects and NPCs.")]


def publish(
    workspace: Workspace,
    folder: Annotated[str, path("FOLDER", "Where to write it.")],
    view: Reading,
    gm: ForGm = False,
    with_armory: Annotated[
        bool, switch("--armory", "Add the catalog, each character's options, and forms that write a request.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Write a static site of sheets and recaps, without secrets.

    registrar publish site
    """
    from cli.site.asking import asking_pages
    from cli.site.folder import SiteFolder
    from cli.site.marks import campaign_id
    from cli.site.pages import pages

    if not folder.strip():
        raise InputError("The folder's name is empty. Give a folder of its own for the site.")
    site = SiteFolder(Path(folder), Path(workspace.location), campaign_id(view.setting_history), for_players=not gm)
    shown = view if gm else players_view(view)
    latest = view.campaign.setting_history.latest
    stock = armory(shown, latest) if with_armory else None
    asking = (
        asking_pages(shown, catalog_of(shown.setting_history.latest, latest, is_open=True)) if stock and not gm else {}
    )
    files = dict(pages(Chronicle(shown), site.published, stock, asking))
    unchanged, removed = site.write(files)
    if as_json:
        emit_json({"folder": folder, "written": list(files), "unchanged": unchanged, "removed": removed})
        return
    wrote = f"Wrote {counted(len(files) - len(unchanged), 'file')}" + f" and removed {len(removed):,}" * bool(removed)
    say(f"{wrote}." + f" {len(unchanged):,} had not changed." * bool(unchanged))
    say(f"Open {Path(folder) / 'index.html'}." + ("" if not gm else " It holds your secrets: do not share it."))
