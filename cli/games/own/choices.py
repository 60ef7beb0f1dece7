"""The options that a game of the GM's own has in the commands of every game."""

from typing import Annotated

from cli.invocation.levels import level_choices
from cli.invocation.options import Pair, named, number, option, pair, whole
from projections.games.own.fights import OwnHit
from projections.games.own.joining import Signed, StatChanges


def _number(text: str) -> int:
    number = whole()(text)
    return number if text.strip()[0].isdigit() else Signed(number)


Numbers = Annotated[
    list[Pair] | None,
    option(
        "--set",
        "STAT=N",
        pair("Might=15", _number),
        "A stat of your own game, or a starting amount such as xp=700. Repeatable.",
    ),
]


Origins = Annotated[list[str] | None, named("--origin", "ORIGIN", "In your own game, one of each kind. Repeatable.")]


def revise(numbers: Numbers = None, origins: Origins = None) -> StatChanges:
    return StatChanges(numbers or (), origins or ())


level_up = level_choices


def hit(
    roll: Annotated[int | None, number("--roll", "What the damage dice showed. In the Academy, the d20.")] = None,
) -> OwnHit:
    return OwnHit(roll)
