"""The live site, with 20 players listening."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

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
    gm, least = GM(database, FOLDER), in_turns(ROUNDS, {"floor": floor(database)})["floor"]
    gm.given("session start", *(f"revise {name} --player P0" for name in PARTY), "recover --all")
    gm.given(f"effect add {' '.join(PARTY)} Swift --mod AP=1000", fight_start(PARTY))
    with serving(gm, "--armory") as server, ExitStack() as stack, ThreadPoolExecutor(LISTENERS) as pool:
        kim, *_ = players = [server.invite(f"P{number}") for number in range(LISTENERS)]
        streams = [stack.enter_context(each.events()) for each in players]
        sheet = next(each for each in kim.get("/mine.html").text.split('"') if each.endswith("cadet00.html"))
        kim.get("/index.html")

        def board_of(player, stream):
            next(stream)
            return player.get("/fight.html")

        def turn():
            boards = pool.map(board_of, players, streams)
            assert kim.ask("fight hit golem1 10").status == 201
            return [*boards][-1]

        def page(address):
            return lambda: _timed(lambda: kim.get(address))

        def after_a_turn(once, pause=0):
            def measured():
                turn()
                time.sleep(pause)
                return once()

            return measured

        contestants = {
            "A turn, from sending it until 20 boards are loaded": lambda: time.sleep(2) or _timed(turn),
            "The fight, straight after a turn": after_a_turn(page("/fight.html")),
            "My characters, straight after a turn": after_a_turn(page("/mine.html")),
            "A basket": page(f"/ask-basket-{sheet.split('-')[1]}.html"),
            "The front page, straight after a turn": after_a_turn(page("/index.html")),
            "The front page, 2 s after a turn": after_a_turn(page("/index.html"), 2),
            "A character's page, for the first time, 2 s after a turn": after_a_turn(page(f"/{sheet}"), 2),
            "A character's page again": page(f"/{sheet}"),
        }
        heading(f"Live, at {ENTRIES:,} entries", "Time", "Of the floor")
        row("The floor", seconds(least), "")
        for name, once in contestants.items():
            row(name, seconds(taken := median(once() for _ in range(ROUNDS))), f"{taken / least:.2f}×")
