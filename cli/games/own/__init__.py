"""A GM's own game on the command line."""

from cli.invocation.extension import Extension
from projections.basics.advice import Page
from projections.engine.commands import LoadGame
from projections.games.own.joining import AddCharacter

EXTENSION = Extension(
    package=__name__,
    sections={
        "Start a campaign": {"files": {"game template": Page.GAME_TEMPLATE, "game load": LoadGame}},
        "Bring characters in": {"career": {"character add": AddCharacter}},
    },
    groups={"character": "Add a character to a game of your own."},
    parts=("choices", "roster"),
)
