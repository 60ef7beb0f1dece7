"""Battle Values on the command line."""
