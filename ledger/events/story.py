"""The story around the characters: notes, operations, stashes and its own clock."""
