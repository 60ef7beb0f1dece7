"""What it means: the rules, the one write path and the views. It never prints or writes SQL."""
