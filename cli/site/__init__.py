"""The static site for players."""
