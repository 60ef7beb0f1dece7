"""Adding a character."""

from typing import Annotated

from cli.games.own.choices import Numbers, Origins
from cli.invocation import options
from cli.invocation.option_groups import AmendedBy
from cli.invocation.options import (
    Pending,
    PlayedBy,
    named,
    number,
    switch,
)
from projections.basics import limits
from projections.games.own.joining import AddCharacter


def character_add(
    name: Annotated[str, options.name("NAME", "The new character's name."), AmendedBy("--name")],
    game: Annotated[str | None, named("--game", "GAME", "Which of your games, if there are several.")] = None,
    numbers: Numbers = None,
    level: Annotated[int, number("--level", "The level. 1 if not given.", 1, limits.LEVEL)] = 1,
    player: PlayedBy = None,
    npc: Annotated[bool, switch("--npc", "An NPC: left out of recaps and the site.")] = False,
    origins: Origins = None,
    classes: Annotated[
        list[str] | None,
        named("--class", "CLASS", "The class of each level, in order. The last one fills the remaining levels."),
    ] = None,
    rolls: Annotated[list[int] | None, number("--roll", "What the class's dice showed, once for each level.")] = None,
    pending: Pending = False,
) -> AddCharacter:
    """Add a character to a game of your own.

    registrar character add Ottoline --set Might=15 --set Grace=9 --set Wits=12
    """
    return AddCharacter(
        name=name,
        numbers=numbers or (),
        level=level,
        player=player,
        npc=npc,
        game=game,
        origins=origins or (),
        classes=classes or (),
        rolls=rolls or (),
        pending=pending,
    )
