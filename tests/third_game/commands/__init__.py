"""What a package under `cli/games` holds."""

from cli.games import Offer

OFFER = Offer(
    package=__name__,
    sections={"Bring characters in": {"keepers": "keeper hire"}},
    groups={"keeper": "Play Lighthouse."},
    verbs={"level-up": "keepers.level_up"},
    amounts={"award": {"oil": "A keeper's Oil."}},
)
