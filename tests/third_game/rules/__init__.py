"""What a package under `projections/games` holds."""
