"""What surrounds the characters: names, sessions, the rules in force and the catalog."""
