"""The games that a campaign plays."""

from typing import Annotated

from cli.invocation.options import (
    name,
)
from cli.invocation.reading import Form, Reading
from cli.terminal.tables import answer
from projections.engine.commands import AddGame


def game_list(view: Reading, form: Form) -> None:
    """List the campaign's games, in their order.

    registrar game list
    """
    rows = [
        {"system": game.system, "name": game.title, "noun": game.noun} for game in view.setting_history.latest.games
    ]
    answer(form, "games", {"system": "Game", "name": "Name", "noun": "A character is a"}, rows, "")


def game_add(game: Annotated[str, name("GAME", "A game that this release has.")]) -> AddGame:
    """Add a built-in game that did not exist when the campaign was started.

    registrar game add GAME
    """
    return AddGame(game)
