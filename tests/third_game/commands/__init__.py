"""What a package under `cli/games` holds."""

from cli.invocation.extension import Extension
from tests.third_game.rules.lamps import Hire

EXTENSION = Extension(
    package=__name__,
    sections={"Bring characters in": {"keepers": {"keeper hire": Hire}}},
    groups={"keeper": "Play Lighthouse."},
    amounts={"award": {"oil": "A keeper's Oil."}},
)
