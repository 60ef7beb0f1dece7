"""Importing a subject registers its rules and words."""

from projections.story import attendance, noting, objectives, stashes, timekeeping  # noqa: F401
