"""What a GM reads and what a player may, as data."""
