"""Stashes."""

from typing import Annotated

from cli.invocation.options import name, named
from cli.invocation.recording import Recording
from projections.story import stashes


def stash_open(
    draft: Recording,
    title: Annotated[str, name("STASH", "What to call it.")],
    game: Annotated[str | None, named("--game", "GAME", "Whose money it holds. Else the party's game.")] = None,
) -> None:
    """Open a stash. give, award, buy, sheet and the like take it as they do a character.

    registrar stash open "Party Chest"
    """
    draft.record(stashes.open_stash(draft, title, game))
