"""Running a notes file, so that running it again doubles nothing."""
