"""Training sites."""

from typing import Annotated

from cli.invocation.options import name, option
from cli.invocation.reading import Form, Reading
from cli.terminal.tables import answer
from projections.mechanics import sites
from projections.mechanics.sites import ApproveSite, CloseSite

SiteKind = Annotated[
    str | None,
    option(
        "--kind",
        "KIND",
        sites.read_kind,
        f"If the site is new, its kind: {', '.join(sites.SITE_KINDS)}.",
    ),
]
SiteName = Annotated[str, name("SITE", "The site.")]


def site_approve(site: SiteName, kind: SiteKind = None) -> ApproveSite:
    """Approve a training site, or open a closed one again.

    registrar site approve "Reedwatch Post" --kind field-post
    """
    return ApproveSite(site, kind)


def site_close(site: SiteName) -> CloseSite:
    """Close a site, so that nobody can train there.

    registrar site close "Reedwatch Post"
    """
    return CloseSite(site)


def site_list(view: Reading, form: Form) -> None:
    """List the training sites.

    registrar site list
    """
    rows = [
        {"name": site.name, "kind": site.kind, "status": "open" if site.is_open else "closed"}
        for site in view.setting_history.latest.sites()
    ]
    answer(form, "sites", {"name": "Site", "kind": "Kind", "status": "Status"}, rows, "")
