"""Stashes."""

from typing import Annotated

from cli.invocation import options
from cli.invocation.option_groups import AmendedBy
from cli.invocation.options import named
from projections.story.stashes import OpenStash


def stash_open(
    name: Annotated[str, options.name("STASH", "What to call it."), AmendedBy("--name")],
    game: Annotated[str | None, named("--game", "GAME", "Whose money it holds. Default: the party's game.")] = None,
) -> OpenStash:
    """Open a shared store of money and items. Use its name like a character's in give, award, buy and sheet.

    registrar stash open "Party Chest"
    """
    return OpenStash(name, game)
