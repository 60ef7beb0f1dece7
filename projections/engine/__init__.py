"""The campaign and its characters as state: the fold, the comparison, and what a handler may read."""
