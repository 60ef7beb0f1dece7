"""The journal, operations, sessions, stashes and the story's clock."""
