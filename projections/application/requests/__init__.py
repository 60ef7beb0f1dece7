"""What players send: who is invited, what they may ask for, and how it is checked and answered."""
