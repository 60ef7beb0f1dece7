import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from itertools import count
from random import Random
from threading import Timer
from unittest import mock

import pytest

from cli.server.network import lan_address, likeliest
from tests.gm import EVEN, ROOT
from tests.server.serving import Client, Server, serving

PATHS = ["/", "/index.html", "/mine.html", "/style.css", "/nowhere", "/api/characters", "/api/events", "/events"]
FIGHT = "fight start --with Mira --foe Rat --value HP=900 --value AP=1"


def test_without_a_valid_link_everything_is_401_and_tells_nothing(live):
    live.invite("Kim")
    for stranger in (Client(live.port), Client(live.port, "x" * 32)):
        replies = [*map(stranger.get, [*PATHS, f"/join/{'x' * 32}"]), stranger.ask("buy Mira Ration")]
        replies.append(stranger.send("DELETE", "/mine.html"))
        assert {each.status for each in replies} == {401}
        assert not any(word in each.text for each in replies for word in ("Glass", "Mira"))


def test_a_link_sets_a_cookie_is_not_used_up_and_is_stored_nowhere(live):
    kim, gm = live.invite("Kim"), live.gm
    for _ in range(2):
        joined = Client(live.port).get(f"/join/{kim.token}")
        assert (joined.status, joined.headers["Location"]) == (303, "../mine.html")
    cookie = joined.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    page = Client(live.port).get("/index.html", {"Cookie": cookie.partition(";")[0]})
    assert "Mira Voss" in page.text and ' style="' not in page.text
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert len(kim.token) * 6 >= 128
    assert kim.token not in str(gm.rows()) + gm.text("log") + page.text


@pytest.mark.parametrize("ending", ["invite Kim", "invite Kim --revoke", "undo"])
def test_a_link_ends_at_once_with_its_streams_and_no_correction_revives_it(live, ending):
    kim = live.invite("Kim")
    with kim.events() as events:
        live.gm.text(ending)
        assert list(events) == []
    assert "never works again" in live.gm.text(f"void {live.gm.rows()[-1].seq}")
    assert kim.get("/api/characters").status == 401


def test_the_roster_and_the_board_are_those_of_the_command_line(live):
    kim, gm = live.invite("Kim"), live.gm
    assert kim.get("/api/fight").status == 404
    gm.given(f"enroll Spy --squad sage {EVEN} --npc", "effect add Mira Hex --mod STR=-3 --secret", FIGHT)
    assert kim.get("/api/characters").json == gm.json("roster --players")
    assert kim.get("/api/fight").json == gm.json("fight board --players")


def test_a_request_s_answers(live):
    kim, gm = live.invite("Kim"), live.gm
    first, again = (kim.ask("buy Mira Ration --quantity 2", key="a") for _ in range(2))
    assert (first.status, again.status) == (201, 200)
    assert first.json == again.json == {"request": 1, "status": "waiting"}
    assert live.invite("Lee", "--trusted").ask("buy Tobin Ration").json == {"request": 2, "status": "granted"}
    assert [each["lines"] for each in kim.get("/api/requests").json["requests"]] == [["buy Mira Ration --quantity 2"]]

    rows = gm.rows()
    assert [kim.ask(line).status for line in ("award Mira --xp 1", "buy Tobin Ration", "run notes.txt")] == [403] * 3
    assert kim.ask("level-up Mira").json["refused"][0]["rule"] == "not-enough-xp"
    assert kim.ask("buy Mira Ratoin").json == {"error": 'There is no item "Ratoin". Did you mean Ration?'}
    assert kim.ask("train Garrick STR").json["error"].endswith("the command train is not for them.")
    for lines in (["enroll"], ["buy Mira"], ["buy --help"], ['note "open'], ["note \ud800"], [], ["request"]):
        assert (kim.ask(*lines).status, list(kim.ask(*lines).json)) == (422, ["error"])
    for body in ("", "[" * 60_000, '{"lines": "buy"}', '{"lines": [1]}', '{"key": 1, "lines": []}', b"\xff"):
        assert kim.send("POST", "/api/requests", body).status == 422
    assert kim.ask("note " + "x" * 65_536).status == 413
    for headers in ({"Origin": "http://elsewhere.test"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
        assert kim.ask("note Hello", headers=headers).status == 403
    assert gm.rows() == rows


def test_sixty_writes_a_minute(live):
    pat = live.invite("Pat")
    assert [pat.ask("note Hello", key="a").status for _ in range(61)] == [201, *[200] * 59, 429]
    assert live.invite("Sue").ask("note Hello").status == 201


def test_a_form_that_is_sent_twice_or_at_once_is_one_request(live):
    lee = live.invite("Lee")
    fields = {"key": "k", "0 each": json.dumps(["buy", "Tobin", None, "--quantity", None]), "1 count Ration": "2"}
    with ThreadPoolExecutor(4) as pool:
        assert {each.status for each in pool.map(lambda _: lee.submit("/mine.html", fields), range(4))} == {303}
    lee.submit("/mine.html", fields | {"1 count Ration": "3"})
    lines = [each["lines"] for each in live.gm.json("request list")["requests"]]
    assert lines == [["buy Tobin Ration --quantity 2"], ["buy Tobin Ration --quantity 3"]]
    for spoiled in ({"0 line": "{"}, {"0 line": '["award", "Tobin"]'}, {"withdraw": "x"}, {"1 pick": "x"}, {}):
        assert lee.submit("/mine.html", spoiled).status in (403, 422)


def test_the_stream_speaks_only_of_what_its_player_can_see(live):
    kim, lee, gm = live.invite("Kim"), live.invite("Lee"), live.gm
    with kim.events() as events:
        lee.ask("note Hello")
        gm.given("effect add Mira Hex --mod HP=5 --secret", f"enroll Spy --squad sage {EVEN} --npc", ">! Hush")
        gm.catalog('[[academy.item]]\nname = "Crown"\nkind = "accessory"\nsecret = true')
        kim.get("/api/characters")
        kim.ask("note Hello")
        assert next(events) == {"changed": ["requests"], "your_turn": None}
        gm.do(FIGHT)
        assert next(events) == {"changed": ["fight", "characters"], "your_turn": "Mira Voss"}


def test_one_player_has_at_most_20_streams_open(live):
    kim = live.invite("Kim")
    with ExitStack() as stack:
        for _ in range(20):
            next(stack.enter_context(kim.events("/events")))
        assert [kim.get(path).status for path in ("/events", "/api/events")] == [429, 429]
        next(stack.enter_context(live.invite("Lee").events("/events")))


def test_it_serves_either_database_while_a_gm_records_and_stops_with_a_stream_open(anywhere):
    anywhere.do("revise Ada --player Kim")
    with serving(anywhere) as server:
        assert "add --armory" in server.greeting
        kim = server.invite("Kim", "--trusted")
        with kim.events() as events:
            assert kim.ask("revise Ada --traits Tall").json["status"] == "granted"
            assert "characters" in next(events)["changed"]
            assert kim.get("/armory.html").status == 404
            assert "Cannot listen" in anywhere.process(f"serve --port {server.port}").err
        left_open = kim.events()
        left_open.__enter__()
    assert anywhere.sheet("Ada")["traits"] == "Tall"


@pytest.mark.parametrize("seed", range(2))
def test_a_server_that_is_killed_loses_no_acknowledged_request(table, seed):
    server, acknowledged = Server(table), {}
    players = [server.invite(f"P{number}", "--trusted") for number in range(3)]

    def send(player):
        with suppress(OSError, HTTPException):
            for number in count():
                if (reply := player.ask(f"note N{player.token[:4]}{number}x", key=str(number))).status == 201:
                    acknowledged[player.token, number] = reply.json

    assert players[0].ask("note First").status == 201
    Timer(Random(seed).uniform(0.2, 0.6), server.process.send_signal, [signal.SIGKILL]).start()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(send, players))
    server.process.communicate()
    stored = {each["request"]: each["status"] for each in table.json("request list --all")["requests"]}
    assert set(stored.values()) == {"granted"} and len(table.json("journal")["entries"]) == len(stored)
    assert {each["request"] for each in acknowledged.values()} <= set(stored)
    assert table.json("verify")["ok"]


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"vboxnet0": "192.168.56.1", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"eth0": "10.1.1.1", "Wi-Fi": "192.168.1.20", "utun3": "100.64.0.9"}, "192.168.1.20"),
        ({"lo": "127.0.0.1", "eth0": "8.8.8.8", "eth1": "169.254.3.4"}, None),
    ],
)
def test_the_address_on_the_local_network(adapters, expected):
    assert likeliest(adapters.items()) == expected


def test_it_is_found_with_no_socket_and_no_look_up():
    with mock.patch.multiple(socket, socket=None, getaddrinfo=None, gethostbyname=None):
        assert lan_address() != "127.0.0.1"


@pytest.mark.parametrize(
    ("lan", "options", "link", "command"),
    [
        ("192.168.1.20", "", "http://192.168.1.20:8765", "registrar serve --lan"),
        (None, "", "http://127.0.0.1:8765", "registrar serve"),
        (None, "--url http://localhost:81/", "http://localhost:81", "registrar serve --port 81"),
        (None, "--url http://10.0.0.2:8765", "http://10.0.0.2:8765", "registrar serve --host 10.0.0.2"),
        (None, "--url https://a.test/b", "https://a.test/b", "passing on to 127.0.0.1:8765"),
    ],
)
def test_an_invitation_has_its_link_a_qr_code_and_the_command_that_it_needs(gm, lan, options, link, command):
    with mock.patch("cli.server.network.lan_address", return_value=lan):
        said = gm.text(f"invite Kim {options}")
    assert f"\n{link}/join/" in said and said.endswith(f"{command}\n") and "█▄▄▄█" in said


@pytest.mark.parametrize(
    "line",
    ["invite Kim --revoke", "invite Kim --url games.test", "invite Kim --url http://a:x", "serve --lan --host ::1"],
)
def test_bad_input(gm, line):
    gm.fails(line)


def test_no_other_command_loads_the_server(gm):
    script = "import sys; from tests.gm import GM; GM(sys.argv[1], '.').text('--help'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, gm.location], text=True, cwd=ROOT).split()
    assert {"starlette", "uvicorn", "segno", "ifaddr"}.isdisjoint(loaded)
