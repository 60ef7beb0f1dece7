"""A GM's own game on the command line."""

from cli.games import Extension

EXTENSION = Extension(
    package=__name__,
    sections={
        "Start a campaign": {"files": "game template, game load"},
        "Bring characters in": {"career": "character add"},
    },
    groups={"character": "Add a character to a game of your own."},
    verbs={"level-up": "career.level_up", "revise": "career.revise", "use": "career.use"},
    counterparts={
        **dict.fromkeys(("attack", "defend", "fighter strike", "fighter resist"), "damage"),
        **dict.fromkeys(("rest", "fighter new-day"), "recover"),
        **{f"fighter {verb}": verb for verb in ("level-up", "revise", "use")},
    },
)
