"""Fights on the command line."""

from cli.games import Extension

EXTENSION = Extension(
    package=__name__,
    sections={
        "Fight": {
            "mustering": "fight start, fight join, fight leave, fight end",
            "turns": "fight hit, fight use, fight rest, fight assist, fight pass",
            "looking": "fight board, roll",
        }
    },
    groups={"fight": "Run a fight, one command a turn."},
)
