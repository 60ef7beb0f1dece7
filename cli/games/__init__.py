"""Each game's commands and roster. This is the one place in `cli` that lists the games."""

from cli.games import academy, battle_values, own

# By the name of its `Ruleset`.
EXTENSIONS = {"academy": academy.EXTENSION, "battle-values": battle_values.EXTENSION, "own": own.EXTENSION}
