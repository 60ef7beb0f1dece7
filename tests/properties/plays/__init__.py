"""What a GM may do on a turn. A play types one command, and tells the table what the model makes of it."""
