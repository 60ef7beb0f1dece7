"""A package for each game, with only what is particular to it."""
