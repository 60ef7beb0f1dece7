"""Fights on the command line."""

from cli.invocation.extension import Extension
from projections.basics.advice import Page
from projections.fights.commands import (
    Assist,
    DelayTurn,
    EndFight,
    Hit,
    JoinFight,
    LeaveFight,
    PassTurn,
    RestInFight,
    StartFight,
    UseInFight,
)

EXTENSION = Extension(
    package=__name__,
    sections={
        "Fight": {
            "mustering": {
                "fight start": StartFight,
                "fight join": JoinFight,
                "fight leave": LeaveFight,
                "fight end": EndFight,
            },
            "turns": {
                "fight hit": Hit,
                "fight use": UseInFight,
                "fight rest": RestInFight,
                "fight assist": Assist,
                "fight pass": PassTurn,
                "fight delay": DelayTurn,
            },
            "looking": {"fight board": Page.BOARD},
            "rolling": {"roll": None},
        }
    },
    groups={"fight": "Run a fight, one command a turn."},
)
