"""Battle Values. Each subject reads top to bottom as decisions, checks, applies and sentences."""
