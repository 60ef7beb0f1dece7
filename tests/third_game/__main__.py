"""`registrar` with one more game: python -m tests.third_game COMMAND."""

import cli.games
from cli.main import main
from projections.application import assembly
from tests.third_game.commands import EXTENSION
from tests.third_game.rules.game import RULESET

# What adding the game to each of the two lists does.
assembly.REGISTRY = assembly.assemble([*assembly.RULESETS, RULESET])
cli.games.EXTENSIONS["lighthouse"] = EXTENSION
main()
