"""Battle Values on the command line."""

from cli.games import Extension

GOLD = {"gold": "Gold."}
DAILY_POOLS = {"tp": "Technical points.", "mp": "Magic points.", "sp": "Special points."}
POOLS = {"hp": "Hit Points.", **DAILY_POOLS}

EXTENSION = Extension(
    package=__name__,
    sections={
        "Fight": {
            "career": "fighter add, fighter level-up, fighter revise, fighter learn, fighter mastery, fighter card",
            "combat": "fighter wield, fighter order, fighter strike, fighter resist, fighter use, fighter spend, "
            "fighter damage, fighter heal, fighter repair, fighter new-day",
        }
    },
    groups={"fighter": "Play Battle Values: fighters, battle cards and strikes."},
    verbs={
        "level-up": "career.fighter_level_up",
        "learn": "career.fighter_learn",
        "revise": "career.fighter_revise",
        "use": "combat.fighter_use",
    },
    amounts={
        "award": {"xp": "XP.", **GOLD},
        "spend": GOLD | DAILY_POOLS,
        "give": GOLD,
        "damage": POOLS,
        "heal": POOLS,
    },
    counterparts={
        "attack": "fighter strike",
        "defend": "fighter resist",
        "equip": "fighter card",
        "unequip": "fighter wield",
    },
)
