"""A character's career. Every game's verbs load this for its options, so each function imports its own operation."""

from typing import Annotated, Any

from cli.invocation.acts import Roll, Targets, Thing
from cli.invocation.options import Character, name, name_or_nothing, named, number, option, pair, switch, whole
from cli.invocation.recording import Recording
from projections.basics import limits


def _number(text: str) -> int:
    from projections.games.own.joining import Signed

    number = whole()(text)
    return number if text.strip()[0].isdigit() else Signed(number)


Numbers = Annotated[
    list[Any] | None, option("--set", "STAT=N", pair("Might=15", _number), "A stat of your own game. Repeatable.")
]
Player = Annotated[str | None, option("--player", "P", name_or_nothing, "Who plays the character.")]


def character_add(
    draft: Recording,
    character: Annotated[str, name("NAME", "The new character's name.")],
    game: Annotated[str | None, named("--game", "GAME", "Which of your games, if there are several.")] = None,
    numbers: Numbers = None,
    level: Annotated[int, number("--level", "The level. 1 if not given.", 1, limits.LEVEL)] = 1,
    player: Player = None,
    npc: Annotated[bool, switch("--npc", "An NPC: left out of recaps and the site.")] = False,
) -> None:
    """Add a character to a game of your own. --set also gives counters that are carried in.

    registrar character add Ottoline --set Might=15 --set Grace=9 --set Wits=12
    """
    from projections.games.own import joining

    joiner = joining.Joiner(name=character, numbers=numbers or (), level=level, player=player, npc=npc)
    draft.record(joining.add(draft, joiner, game))


def level_up(draft: Recording, character: Character) -> None:
    from projections.games.own import levels

    draft.record(levels.level_up(draft, character))


def revise(
    draft: Recording,
    character: Character,
    numbers: Numbers = None,
    new_name: Annotated[str | None, named("--name", "NEW", "A new name. The history stays one.")] = None,
    player: Player = None,
) -> None:
    from projections.games.own import joining

    draft.record(joining.revise(draft, character, numbers or (), new_name, player))


def use(draft: Recording, character: Character, thing: Thing, targets: Targets = None, roll: Roll = None) -> None:
    from projections.mechanics import acts

    draft.record(acts.use_item(draft, character, thing, targets or (), roll))
