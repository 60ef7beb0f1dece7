"""`make bench`: whole processes, timed in turns with their peers."""
