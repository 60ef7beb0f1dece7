"""The one way in: execute a command, or get a view."""
