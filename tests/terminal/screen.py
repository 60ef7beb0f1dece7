"""A real pseudo-terminal, and what a person would see on it."""

import os
import time

import pexpect
import pyte


class Terminal:
    def __init__(self, command, columns=80, rows=24, **environment):
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.Stream(self.screen)
        self.raw = ""
        environment = os.environ | {"TERM": "xterm-256color"} | environment
        self.child = pexpect.spawn(
            command[0], command[1:], dimensions=(rows, columns), env=environment, encoding="utf-8"
        )
        self.screen.write_process_input = self.child.send

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def _read(self):
        try:
            self._stream.feed(more := self.child.read_nonblocking(65536, 0.05))
            self.raw += more
        except pexpect.TIMEOUT:
            pass
        except pexpect.EOF:
            return False
        return True

    def wait_for(self, wanted, times=1):
        deadline = time.monotonic() + 60
        while self.text.count(wanted) < times:
            assert self._read() and time.monotonic() < deadline, f"{wanted!r} never appeared on:\n{self.text}"

    def type(self, keys, then):
        self.child.send(keys)
        self.wait_for(then)

    def finish(self):
        deadline = time.monotonic() + 60
        while self._read():
            assert time.monotonic() < deadline, self.text
        return self.child.wait()
