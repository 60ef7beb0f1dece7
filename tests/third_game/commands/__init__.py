"""What a package under `cli/games` holds."""

from cli.games import Extension

EXTENSION = Extension(
    package=__name__,
    sections={"Bring characters in": {"keepers": "keeper hire"}},
    groups={"keeper": "Play Lighthouse."},
    verbs={"level-up": "keepers.level_up"},
    amounts={"award": {"oil": "A keeper's Oil."}},
)
