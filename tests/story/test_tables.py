"""A club that plays several tables on one evening."""

import pytest

from tests.gm import EVEN

NIGHT = "--on 2026-01-10"


@pytest.fixture
def sam(academy):
    academy.given(
        f'enroll Cy --squad sage {EVEN} --approve --player "Priya Nair" --on 2026-01-01',
        f'enroll Di --squad sage {EVEN} --approve --player "Priya Nair" --on 2026-01-01',
        "damage --all --hp 5 --on 2026-01-01",
    )
    return academy


@pytest.fixture
def kim(sam):
    return sam.colleague("Kim")


def reached(gm, line="award --all --xp 1"):
    return [each["character"] for each in gm.json(f"{line} --dry-run")["entries"]]


def session_of(gm, line):
    seq = gm.do(line)
    return next(each["session"] for each in gm.log() if each["seq"] == seq)


def test_all_means_the_table(sam, kim):
    sam.do(f"session start --with Ada --with Ben {NIGHT}")
    kim.do(f"session start --with Cy {NIGHT}")
    assert (reached(sam, "recover --all"), reached(kim, "recover --all")) == (["Ada", "Ben"], ["Cy"])
    kim.given("session present Di", f"enroll Eve --squad sage {EVEN} --approve")
    assert (reached(sam), reached(kim)) == (["Ada", "Ben"], ["Cy", "Di", "Eve"])
    came = [(each["present"], each["absent"]) for each in sam.json("session list")["sessions"]]
    assert came == [(["Ada", "Ben"], []), (["Cy", "Di", "Eve"], [])]
    sam.do("fight start --foe Rat --value HP=3")
    assert {each["name"] for each in sam.json("fight board")["combatants"]} == {"Ada", "Ben", "Rat"}


def test_a_recap_calls_the_table_the_party_and_nobody_else_absent(sam):
    sam.given(f"session start --with Ada --with Ben {NIGHT}", "award --all --xp 5")
    recap = sam.text("recap")
    assert "**The party** gained 5 XP" in recap
    assert "absent" not in recap.lower()


def test_a_table_that_names_nobody_has_those_who_are_at_no_table_beside_it(sam, kim):
    sam.do(f"session start {NIGHT}")
    kim.do(f"session start --with Cy {NIGHT}")
    assert sam.json("award --all --xp 1")["notices"] == ["Left out, not at this table: Cy."]
    kim.do("session end")
    sam.do(f"session start {NIGHT}")
    assert reached(sam) == ["Ada", "Ben", "Cy", "Di"]


def test_seating_somebody_who_is_at_another_open_table_says_so(sam, kim):
    sam.do(f"session start --with Ada --with Ben {NIGHT}")
    (notice,) = kim.json(f"session start --with Ada {NIGHT}")["notices"]
    assert notice.startswith("Also at Sam's table, in session 1: Ada.")
    kim.do(notice.partition("registrar ")[2])
    assert reached(sam) == ["Ben"]
    assert "Sam's table" in kim.text("session present Ben --dry-run")
    sam.do("session end")
    assert kim.json("session present Ben")["notices"] == []


def test_an_entry_goes_to_its_authors_session_then_its_characters_then_none(sam, kim):
    sam.given(f"session start --with Ada {NIGHT}", "session end")
    kim.given(f"session start --with Ben {NIGHT}", "session end")
    lee = sam.colleague("Lee")
    assert [session_of(gm, f"award Ben --xp 1 {NIGHT}") for gm in (sam, kim, lee)] == [1, 2, 2]
    lines = ["award Ada --xp 1", "award Cy --xp 1", "note Rain", "give Cy Ada --credits 1"]
    assert [session_of(lee, f"{line} {NIGHT}") for line in lines] == [1, None, None, 1]
    kim.do("redate --session 2 --on 2026-01-11")
    assert [sam.sheet(name, "--as-of 2026-01-10")["xp"] for name in ("Ada", "Ben", "Cy")] == [1, 1, 1]
    seq = lee.do("award Ada --xp 1 --on 2026-01-02")
    lee.do(f"redate {seq} {NIGHT}")
    assert next(each["session"] for each in lee.log() if each["seq"] == seq) == 1


def test_a_co_gm_joins_the_only_table_and_passes_over_its_absent(sam, kim):
    sam.do(f"session start --absent Ben {NIGHT}")
    assert [session_of(kim, f"award {name} --xp 1 {NIGHT}") for name in ("Ada", "Ben")] == [1, None]
    assert reached(kim, f"award --all --xp 1 {NIGHT}") == ["Ada", "Cy", "Di"]
    assert "--session N" in kim.fails(f"session present Ben {NIGHT}")
    sam.colleague("Lee").do(f"session start {NIGHT}")
    assert session_of(kim, f"award Ada --xp 1 {NIGHT}") is None


def test_a_players_name_stands_for_their_characters(sam):
    sam.do(f"session start --absent priya {NIGHT}")
    assert reached(sam) == ["Ada", "Ben"]
    sam.do(f"session start --with 'Priya Nair' {NIGHT}")
    assert reached(sam) == ["Cy", "Di"]
    assert "both at the table and absent" in sam.fails("session start --with Priya --absent Cy")


def test_a_seating_is_corrected_like_any_entry(sam):
    start = sam.do(f"session start --with Ada {NIGHT}")
    sam.given(f"amend {start} --with Ben --with Di", f"amend {start} --note Rain", "redate --session 1 --on 2026-01-11")
    assert reached(sam) == ["Ben", "Di"]
    later = sam.do("session present Ada --only")
    sam.do(f"session present Ben Cy --only --replace {later}")
    assert reached(sam) == ["Ben", "Cy"]
    sam.given(f"void {later} {later + 1}", f"session start Again --replace {start}")
    assert reached(sam) == ["Ada", "Ben", "Cy", "Di"]
    sam.text("verify")


def test_a_recap_is_of_one_s_own_table_with_what_its_characters_did_before(sam, kim):
    sam.do("award Cy --xp 77 --on 2026-01-08")
    sam.do(f"session start --with Ada --with Ben {NIGHT}")
    kim.do(f"session start --with Cy {NIGHT}")
    assert [gm.json("recap")["session"] for gm in (sam, kim)] == [1, 2]
    assert "77 XP" in kim.text("recap")
    assert "77 XP" not in sam.text("recap")
