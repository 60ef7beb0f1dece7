"""What a player's pages say of their requests that wait."""

import re

START = "fight start --with Mira --foe Rat --value HP=900 --value AP=1"


def test_a_waiting_turn_takes_the_place_of_the_actions_until_it_is_withdrawn_or_too_late(live):
    gm, kim = live.gm, live.invite("Kim")
    gm.given(START, "fight join --foe Shade --value HP=9 --value AP=100 --hidden")
    while gm.json("fight board")["turn"] != "Shade":
        gm.do("fight pass")
    assert kim.ask("fight hit rat 12", key="a").json == {"request": 1, "status": "waiting"}
    assert kim.ask("fight hit rat 12", key="a").status == 200
    assert kim.ask("fight hit rat 19", key="b").status == 422
    page = kim.get("/fight.html").text
    assert 'name="withdraw" value="1"' in page and "Attack" not in page

    assert kim.submit("/fight.html", {"withdraw": 1}).headers["Location"].startswith("fight.html")
    assert "Attack" in kim.get("/fight.html").text

    assert kim.ask("fight hit rat 19", key="b").json == {"request": 2, "status": "waiting"}
    gm.given("fight end", START)
    page = kim.get("/fight.html").text
    assert "with the GM" not in page and "Attack" in page
    assert "That turn has passed" in kim.get("/mine.html").text
    assert [each["status"] for each in kim.get("/api/requests").json["requests"]] == ["lapsed", "withdrawn"]


def test_a_character_s_forms_say_what_already_waits_for_them(live):
    kim = live.invite("Kim")
    addresses = re.findall(r'href="(ask-[^"]+)', kim.get("/mine.html").text)
    for line in ("buy Mira Ration --quantity 7", "buy Mira Tonic"):
        kim.ask(line)
    live.gm.do("request decline 2")
    assert live.invite("Lee").ask("give Tobin Mira --credits 1").status == 201
    pages = [kim.get(f"/{each}").text for each in addresses]
    miras = [each for each in pages if "Mira Voss" in re.search("<title>.*</title>", each)[0]]
    assert 3 == len(miras) < len(pages)
    for page in pages:
        assert re.findall(r">Request (\d+)<", page) == ["1"] * (page in miras)
        assert ("Ration · quantity 7" in re.sub("<.*?>", "", page)) == (page in miras)


def test_the_level_up_page_says_where_saved_choices_are_spent(live):
    kim = live.invite("Kim")
    address = re.search(r'href="(ask-level-up[^"]+)', kim.get("/mine.html").text)[1]
    assert "what you saved" not in kim.get(f"/{address}").text
    live.gm.given("award Mira --xp 1000", "level-up Mira")
    assert "what you saved" in kim.get(f"/{address}").text


def test_the_gm_is_told_of_a_waiting_turn_when_it_comes_up(live):
    gm, kim = live.gm, live.invite("Kim")
    gm.given(START, "fight join --foe Shade --value HP=9 --value AP=100 --hidden")
    while gm.json("fight board")["turn"] != "Shade":
        gm.do("fight pass")
    kim.ask("fight hit rat 12")
    while "Mira Voss's turn" not in (answer := gm.text("fight pass")):
        assert "request grant" not in answer
    assert "registrar request grant 1" in answer
