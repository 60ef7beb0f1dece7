"""Names, and events told in sentences."""
