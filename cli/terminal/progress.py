"""One line that tells a GM at a terminal that a slow command is still at work. It makes way for all other text."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

# In seconds.
PATIENCE, FRAME = 1.0, 0.25
WORKING = "Working"


class Progress:
    def __init__(self) -> None:
        self._activity = WORKING
        self._drawing: Thread | None = None
        self._over = Event()
        self._screen = Lock()
        # None while the screen is someone else's.
        self._free_since: float | None = None
        # The terminal that shows the line, if one does.
        self._drawn_on: int | None = None

    @contextmanager
    def shown(self) -> Iterator[None]:
        self.stop()
        self.now()
        if sys.stderr.isatty():
            self._start()
        try:
            yield
        finally:
            self.stop()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """While it may be the GM's turn to type."""
        was_shown = self._drawing is not None
        self.stop()
        yield
        if was_shown:
            self._start()

    def now(self, activity: str = WORKING) -> None:
        self._activity = activity

    def through(self, items: Sequence[T], activity: str) -> Iterator[T]:
        for number, item in enumerate(items, start=1):
            self.now(f"{activity} {number:,} of {len(items):,}")
            yield item
        self.now()

    def make_way(self) -> None:
        """The line is blank when this returns, and stays so until `come_back`."""
        with self._screen:
            if self._drawn_on is not None:
                _rewrite_line(self._drawn_on, "")
            self._free_since = self._drawn_on = None

    def come_back(self) -> None:
        self._free_since = monotonic()

    def stop(self) -> None:
        if self._drawing:
            self._over.set()
            self.make_way()
            self._drawing = None

    def _start(self) -> None:
        # A thread goes on while the command waits in the database.
        self.come_back()
        self._over = Event()
        self._drawing = Thread(target=self._draw, args=(sys.stderr.fileno(), self._over), daemon=True)
        self._drawing.start()

    def _draw(self, terminal: int, over: Event) -> None:
        began = monotonic()
        while not over.wait(FRAME):
            with self._screen:
                if self._free_since is not None and monotonic() - self._free_since >= PATIENCE and not over.is_set():
                    _rewrite_line(terminal, f"{self._activity}... {monotonic() - began:.0f} s")
                    self._drawn_on = terminal


def _rewrite_line(terminal: int, text: str) -> None:
    """With no escape codes, which an old Windows console would print. A background job leaves the screen alone."""
    with suppress(OSError):
        if sys.platform == "win32" or os.tcgetpgrp(terminal) == os.getpgrp():
            width = (os.get_terminal_size(terminal).columns or 80) - 1
            os.write(terminal, f"\r{text:{width}.{width}}\r".encode())


PROGRESS = Progress()
