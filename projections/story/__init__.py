"""The journal, operations, stashes and the story's clock."""
