"""The GM is told what is secret, and what has just stopped being so."""

from tests.gm import EVEN


def test_every_answer_and_log_line_about_a_secret_says_so(academy):
    secret = [
        f"enroll Keeper --squad sage {EVEN} --npc --approve",
        "award Keeper --xp 5",
        "arrive Keeper --at Lair --kind other",
        "effect add Ada Cursed --secret",
        "effect add Ada Cursed --mod STR=-1",
        "effect end Ada Cursed",
        "undo",
    ]
    first = len(academy.log()) + 1
    for line in secret:
        assert "[secret]" in academy.text(line), line
    assert "[secret]" not in academy.text("award Ada --xp 5")
    assert [each["secret"] for each in academy.log()[first - 1 :]] == [True] * (len(secret) + 1) + [False]
    assert academy.text("log").count("[secret]") == len(secret) + 1
    assert academy.text("history Ada").count("[secret]") == 2


def test_the_answer_says_what_players_will_now_see(academy):
    academy.given(f"enroll Keeper --squad sage {EVEN} --npc --approve", "effect add Ada Cursed --secret")
    assert "Players will now see Keeper's sheet" in academy.text("reveal Keeper")
    assert "Players will now see the effect Cursed on Ada" in academy.text("reveal Ada Cursed")
    blessing = academy.do("effect add Ben Blessed")
    for hiding in ("hide Ben Blessed", f"amend {blessing} --secret"):
        assert "Players will" not in academy.text(hiding)
        assert f"Players will now see entry {blessing} (Ben gained the effect Blessed)" in academy.text("undo")


def test_a_character_whose_only_secret_is_being_hidden(academy):
    assert "[secret]" in academy.text("hide Ben")
    assert "[secret]" in academy.text("award Ben --xp 1")


def test_a_fight_among_hidden_characters_is_still_called_secret_when_it_is_taken_back(academy):
    academy.given(f"enroll Keeper --squad sage {EVEN} --npc --approve")
    start = academy.do("fight start --with Keeper --foe Rat --value HP=3")
    academy.do("fight end")
    for _ in range(2):
        assert {each["secret"] for each in academy.json("undo")["entries"]} == {True}
    assert {each["secret"] for each in academy.log() if each["seq"] >= start} == {True}
