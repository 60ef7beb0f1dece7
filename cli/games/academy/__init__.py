"""Mantodean Academy on the command line."""

from cli.invocation.extension import Extension
from projections.games.academy.commands import Certify, Defend, Enroll, MakeAttack, Rest, Retrain, Unlock

POOLS = {"hp": "Hit Points.", "ki": "KI.", "ar": "Armor Rating."}

EXTENSION = Extension(
    package=__name__,
    sections={
        "Bring characters in": {"enrollment": {"enroll": Enroll}},
        "Play a career": {
            "career": {
                "certify": Certify,
                "unlock": Unlock,
                "retrain": Retrain,
            }
        },
        "Fight": {"combat": {"attack": MakeAttack, "defend": Defend, "rest": Rest}},
    },
    amounts={
        "award": {"xp": "XP.", "jp": "Job Points.", "credits": "Credits.", "fame": "Fame."},
        "spend": {"credits": "Credits.", "jp": "Job Points."},
        "give": {"credits": "Credits."},
        "damage": POOLS,
        "heal": POOLS,
    },
    parts=("choices", "completion", "roster"),
)
