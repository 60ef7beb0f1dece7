"""Battle Values on the command line."""

from cli.invocation.extension import Extension
from projections.games.battle_values.commands import (
    AddFighter,
    BeginDay,
    DamageFighters,
    MakeStrike,
    Repair,
    Resist,
    SetMastery,
    Wield,
    WriteCard,
)

GAME = "battle-values"
GOLD = {"gold": "Gold."}
DAILY_POOLS = {"tp": "Technical points.", "mp": "Magic points.", "sp": "Special points."}
POOLS = {"hp": "Hit Points.", **DAILY_POOLS}

EXTENSION = Extension(
    package=__name__,
    sections={
        "Fight": {
            "career": {
                "fighter add": AddFighter,
                "fighter level-up": None,
                "fighter revise": None,
                "fighter learn": None,
                "fighter mastery": SetMastery,
                "fighter card": WriteCard,
            },
            "combat": {
                "fighter wield": Wield,
                "fighter order": None,
                "fighter strike": MakeStrike,
                "fighter resist": Resist,
                "fighter use": None,
                "fighter spend": None,
                "fighter damage": DamageFighters,
                "fighter heal": None,
                "fighter repair": Repair,
                "fighter new-day": BeginDay,
            },
        }
    },
    groups={"fighter": "Play Battle Values: fighters, battle cards and strikes."},
    amounts={
        "award": {"xp": "XP.", **GOLD},
        "spend": GOLD | DAILY_POOLS,
        "give": GOLD,
        "damage": POOLS,
        "heal": POOLS,
    },
    unlisted=[f"fighter {verb}" for verb in ("level-up", "revise", "learn", "use", "spend", "heal")],
    parts=("choices", "completion", "roster"),
)
