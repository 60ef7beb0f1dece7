"""Training sites."""

from typing import Annotated

from cli.options import name, option
from cli.reading import Form, Reading
from cli.recording import Recording
from cli.terminal.tables import answer
from projections.names import pick
from projections.recording import setting

SiteKind = Annotated[
    str | None,
    option(
        "--kind",
        "KIND",
        lambda text: pick("-".join(text.split()), setting.SITE_KINDS, "site kind"),
        f"Approve a new site of this kind: {', '.join(setting.SITE_KINDS)}.",
    ),
]
SiteName = Annotated[str, name("SITE", "The site.")]


def site_approve(command: Recording, site: SiteName, kind: SiteKind = None) -> None:
    """Approve a training site, or open a closed one again.

    registrar site approve "Reedwatch Post" --kind field-post
    """
    setting.approve_site(command, site, kind)


def site_close(command: Recording, site: SiteName) -> None:
    """Close a site, so that nobody can train there.

    registrar site close "Reedwatch Post"
    """
    setting.close_site(command, site)


def site_list(vantage: Reading, form: Form) -> None:
    """List the training sites.

    registrar site list
    """
    rows = [
        {"name": site.name, "kind": site.kind, "status": "open" if site.is_open else "closed"}
        for site in vantage.settings.latest.sites()
    ]
    answer(form, "sites", {"name": "Site", "kind": "Kind", "status": "Status"}, rows, "")
