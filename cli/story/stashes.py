"""Stashes."""

from typing import Annotated

from cli.invocation import options
from cli.invocation.option_groups import AmendedBy
from cli.invocation.options import named
from projections.story.stashes import OpenStash


def stash_open(
    name: Annotated[str, options.name("STASH", "What to call it."), AmendedBy("--name")],
    game: Annotated[str | None, named("--game", "GAME", "Whose money it holds. Else the party's game.")] = None,
) -> OpenStash:
    """Open a stash. give, award, buy, sheet and the like take it as they do a character.

    registrar stash open "Party Chest"
    """
    return OpenStash(name, game)
