"""The kinds of deed, a subject to a file. A new one subclasses `Act` and joins a game's `kinds` in `games.py`."""
