"""Standard streams that stop no command halfway, whatever has become of their other end."""

import errno
import io
import os
import stat
import sys
from typing import TextIO

from cli.terminal.progress import PROGRESS

# How a pipe says that its reader has left, on POSIX and on Windows.
HUNG_UP = (errno.EPIPE, errno.EINVAL)


class Outlet(io.TextIOWrapper):
    """Writes UTF-8 until that fails, and then keeps the failure instead of raising it."""

    failure: OSError | None = None

    def __init__(self, stream: TextIO) -> None:
        unbuffered = getattr(stream, "write_through", False)
        super().__init__(stream.buffer, "utf-8", "replace", None, bool(stream.line_buffering), unbuffered)

    def write(self, text: str) -> int:
        try:
            return len(text) if self.failure else super().write(text)
        except OSError as error:
            self.failure = error
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self.failure = self.failure or error

    def loss(self) -> OSError | None:
        """Why text is missing that someone wanted. A reader such as `head` has simply seen enough."""
        self.flush()
        return self.failure if self.failure and self.failure.errno not in HUNG_UP else None


class TerminalOutlet(Outlet):
    def write(self, text: str) -> int:
        PROGRESS.make_way()
        written = super().write(text)
        if text.endswith("\n"):
            PROGRESS.come_back()
        return written


class PipeOutlet(Outlet):
    """Its reader, such as `less`, may put what it gets on the screen at any time."""

    def write(self, text: str) -> int:
        PROGRESS.stop()
        return super().write(text)


def _outlet(stream: TextIO) -> Outlet:
    if stream.isatty():
        return TerminalOutlet(stream)
    return Outlet(stream) if stat.S_ISREG(os.fstat(stream.fileno()).st_mode) else PipeOutlet(stream)


def open_streams() -> tuple[Outlet, Outlet]:
    """Python makes a closed stream None. It becomes the null device, so that no other file takes its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            null = open(os.devnull, mode, encoding="utf-8")  # noqa: PTH123, SIM115
            setattr(sys, name, null)
            setattr(sys, f"__{name}__", null)
    sys.stdout, sys.stderr = outlets = _outlet(sys.stdout), _outlet(sys.stderr)
    return outlets
