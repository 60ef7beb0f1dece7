"""Mantodean Academy on the command line."""

from cli.games import Extension

POOLS = {"hp": "Hit Points.", "ki": "KI.", "ar": "Armor Rating."}

EXTENSION = Extension(
    package=__name__,
    sections={
        "Bring characters in": {"enrollment": "enroll, reject"},
        "Play a career": {"career": "deploy, arrive, return, train, certify, unlock, retrain"},
        "Fight": {"combat": "attack, defend, rest"},
    },
    verbs={"level-up": "career.level_up", "learn": "career.learn", "revise": "enrollment.revise", "use": "combat.use"},
    amounts={
        "award": {"xp": "XP.", "jp": "Job Points.", "credits": "Credits.", "fame": "Fame."},
        "spend": {"credits": "Credits.", "jp": "Job Points."},
        "give": {"credits": "Credits."},
        "damage": POOLS,
        "heal": POOLS,
    },
    counterparts={
        "fighter strike": "attack",
        "fighter resist": "defend",
        "fighter card": "equip",
        "fighter wield": "equip",
        "fighter new-day": "recover",
        **{f"fighter {verb}": verb for verb in ("level-up", "revise", "learn", "use")},
    },
)
