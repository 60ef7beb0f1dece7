"""What any game is made of: counters, pools, items, effects and the catalog."""
