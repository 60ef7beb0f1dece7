"""`registrar` with one more game: python -m tests.third_game COMMAND."""

import cli.games
import projections.games
from cli.main import main

projections.games.register("lighthouse", "tests.third_game.rules")
cli.games.register("lighthouse", "tests.third_game.commands")
main()
