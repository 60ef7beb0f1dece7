import json

import pytest

from tests.gm import EVEN


@pytest.mark.parametrize(
    "text", ["Ash [the bold]", "[/ooc]", "O'Hara", "李小龍", ":smile: %s {0} \\n", "'); DROP TABLE events;--"]
)
def test_names_and_notes_come_back_as_typed(gm, text):
    assert text in gm.text(["enroll", text, "--squad", "sage", *EVEN.split(), "--note", text, "--traits", text])
    assert gm.sheet(text)["name"] == text
    for view, times in ((["sheet", text], 2), (["history", text], 2), (["log"], 2), (["roster"], 1), (["todo"], 1)):
        assert gm.text(view).count(text) >= times, view


@pytest.mark.parametrize("typed", ["tobin o’hara", "  TOBIN   O'Hara ", "o'hara", "Tobin"])
def test_a_name_is_found_in_any_case_and_by_whole_words(term, typed):
    assert term.sheet(typed)["name"] == "Tobin O'Hara"


def test_accents_match_however_they_are_composed(term):
    assert term.sheet("zoe\u0308")["name"] == "Zo\u00eb Lund"


def test_an_exact_name_wins_and_doubt_is_an_error(term):
    assert 'Did you mean "Mira Voss"?' in term.fails("sheet Mir")
    assert len(term.json("award Mira Voss --xp 1")["entries"]) == 1
    assert "once" in term.fails("award Voss Mira --xp 1")
    term.do(f"enroll 'Mira Hale' --squad sage {EVEN}")
    assert '"Mira Voss" or "Mira Hale"' in term.fails("sheet mira")
    term.do(f"enroll Mira --squad sage {EVEN}")
    assert term.sheet("mira")["name"] == "Mira"


def test_advice_is_safe_to_paste_into_a_shell(gm):
    gm.do(["enroll", "$(reboot)", "--squad", "sage", *EVEN.split()])
    assert gm.json("todo")["todo"][0]["command"] == "registrar approve '$(reboot)'"


@pytest.mark.parametrize("line", ["sheet Nobody", "award --bogus", "nonsense", "award Mira --xp many"])
def test_with_json_an_error_is_one_object_too(term, line):
    answer = term.type(f"{line} --json")
    assert (answer.code, json.loads(answer.out)) == (2, {"error": answer.err.strip()})


def test_a_name_needs_no_accents_but_the_right_ones_win(term):
    assert term.sheet("zoe")["name"] == "Zoë Lund"
    term.do('revise Tobin --name "Zoe Marsh"')
    assert [term.sheet(each)["name"] for each in ("zoe", "zoë", "zoe lund")] == ["Zoe Marsh", "Zoë Lund", "Zoë Lund"]
