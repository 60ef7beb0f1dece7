"""What a character of any game has, and the fold that works it out."""
