"""The one engine for every game that a GM writes in a file."""
