"""Setting out on an operation, and coming back."""

from typing import Annotated

from cli.commands.sites import SiteKind
from cli.invocation.options import named, switch
from cli.invocation.party import Party
from projections.mechanics.places import Arrive, Deploy, Return


def deploy(who: Party, to: Annotated[str, named("--to", "OPERATION", "The operation.")]) -> Deploy:
    """Send characters on an operation.

    registrar deploy --all --to "Glass Marsh"
    """
    return Deploy(who, to)


def arrive(
    who: Party,
    site: Annotated[str, named("--at", "SITE", "The site.")],
    stopover: Annotated[bool, switch("--stopover", "They stay deployed, and cannot train here.")] = False,
    kind: SiteKind = None,
) -> Arrive:
    """Bring characters to a site, which ends their deployment.

    registrar arrive Mira Tobin --at "Reedwatch Post" --kind field-post
    """
    return Arrive(who, site, stopover, kind)


def return_(who: Party) -> Return:
    """End a deployment away from any site.

    registrar return --operation "Glass Marsh"
    """
    return Return(who)
