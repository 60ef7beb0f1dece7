"""The live site, with 20 players listening."""

import time
from contextlib import ExitStack
from itertools import count

from tests.bench.campaigns import FOLDER, campaign
from tests.bench.script import CADETS, fight_start
from tests.bench.timing import copy_of, floor, heading, in_turns, row, seconds
from tests.gm import GM
from tests.server.serving import serving

ENTRIES, LISTENERS, ROUNDS = 30_000, 20, 9
PARTY = CADETS[:5]


def _timed(act):
    start = time.perf_counter()
    reply = act()
    assert reply.status < 300, reply.text
    return time.perf_counter() - start


def with_pages_open():
    database = copy_of(campaign(ENTRIES), "live.db")
    gm = GM(database, FOLDER)
    gm.given("session start", *(f"revise {name} --player P0" for name in PARTY), "recover --all")
    gm.given(f"revise {CADETS[99]} --name Renamed")
    gm.given(f"effect add {PARTY[0]} Swift --mod AP=100000", fight_start(PARTY))
    with serving(gm, "--armory") as server, ExitStack() as stack:
        kim, *_ = players = [server.invite(f"P{number}") for number in range(LISTENERS)]
        streams = [stack.enter_context(each.events("/events?page=fight.html")) for each in players]
        sheet = next(each for each in kim.get("/mine.html").text.split('"') if each.endswith("cadet00.html"))
        other = next(each for each in kim.get("/index.html").text.split('"') if each.endswith("cadet50.html"))

        def turn():
            reply = kim.ask("fight hit golem1 10")
            assert all(next(event for event in stream if "page" in event) for stream in streams)
            return reply

        def page(address):
            return lambda: _timed(lambda: kim.get(address))

        def after_a_turn(once, pause=0):
            def measured():
                turn()
                time.sleep(pause)
                return once()

            return measured

        def after(*lines):
            """The GM types from another process, so the page waits for the players' view as well."""

            def measured():
                gm.given(*(line.format(next(numbers)) for line in lines))
                return page("/index.html")()

            return measured

        numbers = count()
        contestants = {
            "The floor": lambda: time.sleep(2) or floor(database)(),
            "A turn, from sending it until 20 pages have the new board": lambda: _timed(turn),
            "The fight, straight after a turn": after_a_turn(page("/fight.html")),
            "My characters, straight after a turn": after_a_turn(page("/mine.html")),
            "A basket": page(f"/ask-basket-{sheet.split('-')[1]}.html"),
            "The front page, straight after a turn": after_a_turn(page("/index.html")),
            "The front page, 2 s after a turn": after_a_turn(page("/index.html"), 2),
            "The page of whoever took it, 2 s after a turn": after_a_turn(page(f"/{sheet}"), 2),
            "Another character's page, 2 s after a turn": after_a_turn(page(f"/{other}"), 2),
        }
        # These come last, since they leave events in the streams that a turn would take for its own.
        upheavals = {
            "The front page, straight after a rename": after('revise Renamed --name "Renamed {}"'),
            "The front page, straight after a day passes": after("clock pass 1"),
            "The front page, straight after a new session": after("session start"),
        }
        heading(f"Live, at {ENTRIES:,} entries", "Time", "Of the floor")
        times = in_turns(ROUNDS, contestants) | in_turns(ROUNDS, upheavals)
        for name, taken in times.items():
            row(name, seconds(taken), f"{taken / times['The floor']:.2f}×")
