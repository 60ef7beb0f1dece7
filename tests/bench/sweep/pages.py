"""One page of each kind that a player's links lead to, and the server's processor time for it."""

import re
import time
from pathlib import Path

from tests.bench.sweep.desk import DATABASE
from tests.gm import GM
from tests.server.serving import serving

FIRST = ["index.html", "mine.html", "fight.html", "board.html", "api/characters", "api/fight", "api/requests"]
LINK = re.compile(r'(?:href|src)="([\w.-]+\.(?:html|js))')


def _kind_of(address):
    return re.sub(r"\d.*", "N", address)


def _processor_clock(pid):
    """Linux numbers the clock of another process so, and Python has no clock_getcpuclockid."""
    return ~pid << 3 | 2


def times_of_pages(desk):
    """Each is got in the middle of a fight, straight after a command that changes it."""
    award, gm, times = desk.set_for("undo; award {hero} --xp 1"), GM(DATABASE, Path()), {}
    with serving(gm, "--armory") as server:
        kim, clock = server.invite("Kim"), _processor_clock(server.process.pid)

        def timed(act, *arguments):
            gm.text(award)
            start = time.clock_gettime(clock)
            reply = act(*arguments)
            assert reply.status < 300, f"{arguments}: {reply.text}"
            return time.clock_gettime(clock) - start, reply.text

        kim.get("/index.html")
        times["serve, until its first page"] = time.clock_gettime(clock)
        for address in (addresses := [*FIRST]):
            if (label := f"GET /{_kind_of(address)}") not in times:
                times[label], page = timed(kim.get, f"/{address}")
                addresses += LINK.findall(page)
        times["POST /api/requests"], _ = timed(kim.ask, "note Hello")
    return times
