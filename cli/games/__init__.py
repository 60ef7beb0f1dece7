"""Each game's commands, sheet and roster."""
