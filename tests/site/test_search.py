"""The terminal and the site search by the same rules."""

import os
import re

import pexpect
import pytest
from playwright.sync_api import expect

from tests.site.campaigns import published

# What is typed, and each note that it finds, with the hits in brackets.
CASES = {
    "zoe": ["[Zoë] lost a ring", "[ZOE\u0308]’s boat"],
    "ZOË'S": ["[ZOE\u0308’s] boat"],
    "ring": ["Zoë lost a [ring]", "Two ear-[ring]s"],
    'lost "ri"': ["Zoë [lost] a [ri]ng"],
    "ring boat": [],
    "may": ["It [may] rain during the night"],
    "about": [],
    "soren strasse": ["[Søren] of the [Straße]"],
    "1600": ["Paid [1,600] (+5)"],
    "600": [],
    "(+5": ["Paid 1,600 [(+5])"],
    ".*": [],
    "小龍 bo": ["李[小龍]見[Bo]了"],
    "ラス": ["ガ[ラス]の🌙鍵"],
    "カ": [],
    "鍵": ["ガラスの🌙[鍵]"],
    "ข้าว": ["กิน[ข้าว]แล้ว"],
    "שלום": ["[שָׁלוֹם] עולם"],
    "ताब": [],
    "किता": ["[किता]ब"],
    "οδοσ": ["[ΟΔΌΣ]"],
}
NOTES = list(dict.fromkeys(re.sub(r"[\[\]]", "", note) for notes in CASES.values() for note in notes))


@pytest.fixture(scope="module")
def noted(prepared, tmp_path_factory):
    gm = prepared(tmp_path_factory.mktemp("noted"), "init")
    gm.given("session start Mayday --on 2026-05-02", "clock set 3 May 1888", *(f"> {note}" for note in NOTES))
    return gm


def test_the_site_finds_and_marks(visit, noted):
    page = visit(noted, "journal.html")
    shown = "notes => notes.map(note => note.innerHTML.replaceAll('<mark>', '[').replaceAll('</mark>', ']'))"
    for words, expected in {**CASES, "": NOTES}.items():
        page.get_by_label("Search").fill(words)
        assert page.locator(".journal .written:visible").evaluate_all(shown) == expected, words


def test_the_terminal_finds_and_marks(noted, monkeypatch):
    monkeypatch.setattr("cli.terminal.hits.wants_colour", lambda: True)
    for words, expected in CASES.items():
        for command, line in [("journal", "(.*)"), ("log", r"Noted: (.*)\.")]:
            text = noted.text([command, "--search", words]).replace("\x1b[7m", "[").replace("\x1b[27m", "]")
            assert re.findall(rf"(?m)^ +\d+  {line}", text) == expected, words


def test_the_log_marks_a_name_and_a_note_but_not_its_own_labels(academy, monkeypatch):
    monkeypatch.setattr("cli.terminal.hits.wants_colour", lambda: True)
    academy.do("award Ada --xp 1 --note Noteworthy")
    text = academy.text("log --search 'ada note'").replace("\x1b[7m", "[").replace("\x1b[27m", "]")
    assert text.endswith("[Ada] gained 1 XP.\n       Note: [Note]worthy\n")


def test_a_hit_is_marked_across_the_lines_of_a_narrow_terminal_and_not_in_a_pipe(gm):
    gm.do(["note", "字" * 22 + "小龍 secret 2", "--secret"])
    program, *words = gm.command(["journal", "--search", "小龍 secret 2"])
    terminal = pexpect.spawn(program, words, encoding="utf-8", env=os.environ | {"COLUMNS": "30"})
    shown = terminal.read().replace("\x1b[7m", "<").replace("\x1b[27m", ">")
    assert shown.splitlines()[1:] == [f"    2  {'字' * 22}<小>", "       <龍> <secret> <2> [secret]"]
    assert "\x1b" not in gm.text("journal --search secret")


def test_the_journal_finds_the_notes_on_other_entries_that_players_may_read(visit, demo):
    demo.given("session start", "> Calm", 'award Mira Zoë --xp 5 --note "Rang the gong" --gm-note "Gong qzx"')
    demo.do("effect add Mira Deaf --secret --note 'Gong qzx'")
    page = visit(published(demo), "journal.html")
    expect(page.locator("[data-kinds]:visible")).to_have_text(["Calm"])
    page.get_by_label("Search").fill("gong zoe")
    expect(page.locator("[data-kinds]:visible")).to_have_text(["Rang the gong About Mira Voss, Zoë Lund: Gained 5 XP."])
    expect(page.locator("mark")).to_have_text(["gong", "Zoë"])
    assert "qzx" not in page.content()
