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


def told(gm, line):
    """By place, what the answer says that players will now see."""
    places = {}
    for notice in gm.json(line)["notices"]:
        if notice.startswith("Players will now see, "):
            lines = places.setdefault(notice.removeprefix("Players will now see, ").removesuffix(":"), [])
        elif notice.startswith("- "):
            lines.append(notice.removeprefix("- "))
    return places


def test_revealing_an_effect_tells_what_it_changes_for_them(academy):
    academy.given(
        "effect add Ada Cursed --mod HP=-10 --secret --note Hexed --on 2026-02-01", "effect add Ada Marked --secret"
    )
    assert told(academy, "reveal Ada Cursed --on 2026-02-02") == {
        "on Ada's sheet": ["HP 22 / 22", "Effects: Cursed (HP -10)"],
        "behind Ada's numbers": ["Cursed: HP -10"],
        "in Ada's history": ["2026-02-02 Gained the effect Cursed (HP -10)."],
    }


def test_a_dry_run_tells_all_that_revealing_a_character_brings_along(academy):
    academy.given(f"enroll Keeper --squad sage {EVEN} --npc --approve --bio Drowned --note Traitor")
    academy.given(
        "arrive Keeper --at Lair --kind other", "grant Keeper Lamp --unlisted", "effect add Keeper Hush --secret"
    )
    academy.do(f"reveal {academy.do('note Limps --about Keeper')}")
    before = academy.rows()
    answer = told(academy, "reveal Keeper --dry-run")
    assert academy.rows() == before
    assert {"Where: At Lair", "Gear: Lamp", "Biography: Drowned"} <= set(answer["on Keeper's sheet"])
    assert answer["in the journal"] == ["Limps (about Keeper)"]
    assert [word for word in ("Traitor", "Hush") if word in str(answer)] == []
    assert told(academy, "reveal Keeper") == answer


def test_taking_back_what_hid_a_thing_tells_it_too(academy):
    blessing = academy.do("effect add Ben Blessed --on 2026-02-01")
    for hiding in ("hide Ben Blessed", f"amend {blessing} --secret"):
        assert told(academy, hiding) == {}
        assert told(academy, "undo")["in Ben's history"] == ["2026-02-01 Gained the effect Blessed."]


def test_what_was_never_secret_is_not_told(academy):
    academy.do("effect add Ada Cursed --secret")
    assert told(academy, f"amend {academy.do('award Ada --xp 5')} --xp 6") == {}
    notes = academy.file("night.txt", "> Rained\naward Ada --xp 7\nreveal Ada Cursed\n")
    answer = str(told(academy, f"run {notes}"))
    assert [word for word in ("Rained", "Gained 7", "Cursed") if word in answer] == ["Cursed"]


def test_the_blow_that_gives_a_foe_away_says_so(academy):
    academy.do("fight start --foe Rat --value HP=90 --hidden")
    assert "Players will now see Rat in the fight." in academy.text("fight hit Rat 1")
    assert "Players will" not in academy.text("fight hit Rat 1")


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
