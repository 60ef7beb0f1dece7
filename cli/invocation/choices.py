"""The options of a command that every game has in its own way. It takes those of them all."""

from typing import Annotated

from cli.games import EXTENSIONS
from cli.invocation.menu import part_of
from cli.invocation.option_groups import From, by_key, keyword, taking
from cli.invocation.options import PlayedBy, prose
from projections.basics import limits
from projections.basics.advice import given_in
from projections.mechanics.verbs import Choices

PROFILE = {
    "player": PlayedBy,
    "traits": Annotated[str | None, prose("--traits", "Visible traits.")],
    "background": Annotated[str | None, prose("--background", "Background.")],
    "bio": Annotated[str | None, prose("--bio", "Biography.", limits.BIOGRAPHY)],
}
Profile = Annotated[dict[str, str], by_key(PROFILE)]


def of_every_game(function: str) -> From:
    """From the function of this name in each game's module `choices`. Games may share one."""
    builders = dict.fromkeys(filter(None, (part_of(ruleset, "choices", function) for ruleset in EXTENSIONS)))
    parameters = [keyword(f"game{number}", Annotated[Choices, From(each)]) for number, each in enumerate(builders)]
    return From(taking(lambda **games: [each for each in games.values() if given_in(each)], parameters))
