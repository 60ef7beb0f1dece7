import re

import pytest
from markdown_it import MarkdownIt

from projections.engine.character import Character
from tests.gm import EVEN, EXAMPLES
from tests.recaps import sections, story
from tests.secrets.players import everything, pages

SINCE, ERRANDS = "Since last time", "Shopping and training"


@pytest.fixture
def table(academy):
    """Ada, Ben and Cy, in their second session."""
    academy.given(
        "session start --on 2026-01-03", f"enroll Cy --squad sage {EVEN} --approve", "session start --on 2026-01-10"
    )
    return academy


def test_a_recap_tells_the_last_session_and_groups_the_party(term):
    assert term.text("recap").startswith("## Session 3: Back in class")
    assert "**The party** gained 600 XP each. *Relay restored*" in term.text("recap 2")


def test_the_story_comes_first_and_then_a_line_for_each_character(term):
    assert list(sections(term).items())[:2] == [
        (
            "What happened",
            ["Mira Voss and Tobin O'Hara arrived at Reedwatch Post.", "Tobin O'Hara spent 150 Credits. New boots"],
        ),
        (
            ERRANDS,
            [
                "Mira Voss reached level 3; trained AGI and DEX, then CON ×2; "
                "and took a class level in Scout and Sage.",
                "Tobin O'Hara reached level 2, trained STR twice, and took a class level in Infantry.",
            ],
        ),
    ]


def test_an_evening_of_story_has_no_word_of_the_gm_s_bookkeeping(term):
    term.text(f"run {EXAMPLES / 'sunken-bell.txt'}")
    assert "*2026-02-07 · 29 Thaw 412 to 1 Reed 412 · Absent: Tobin O'Hara*" in term.text("recap")
    assert story(term) == [
        "Zoë Lund returned from the operation.",
        "New operation: Sunken Bell, for 400 XP and 100 Credits each. Find the bell. Bring the diver home.",
        "The party deployed on Sunken Bell.",
        'The ferryman won\'t cross after dark, and says "never" twice.',
        "Mira Voss gained the effect Chilled (AGI -3, 3 days).",
        "2 days later: 1 Highwater 412",
        "The party gained 50 Credits each.",
        "The next day: 2 Highwater 412",
        "Objective done: Find the bell (Sunken Bell).",
        "The next day: 1 Reed 412",
        "Operation complete: Sunken Bell. The party gained 400 XP and 100 Credits each, "
        "and arrived at Mantodean Academy.",
    ]
    assert "The GM" not in term.text("recap --full --gm")


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (
            ["buy Ada Rope --price 5", 'buy Ada "Training Sabre" --equip', "buy Ada Rope --price 5 --quantity 2"],
            ["Ada bought 3 × Rope and Training Sabre for 215 Credits."],
        ),
        (
            ['buy Ada "Ox Charm" --price 9', 'give Ada Ben "Ox Charm"', 'equip Ben "Ox Charm"'],
            ["Ada bought Ox Charm for 9 Credits and gave Ox Charm to Ben.", "Ben equipped Ox Charm."],
        ),
        (['grant Ada "Ox Charm"', 'equip Ada "Ox Charm"', 'unequip Ada "Ox Charm"'], None),
        (
            ["stash open Chest", "give Ada Chest --credits 9", "give Chest Ben --credits 4"],
            ["Ada gave 9 Credits to Chest.", "Ben received 4 Credits from Chest."],
        ),
        (
            ["give Ada Ben 1 --note Ale --gm-note Hush", "give Ada Ben 2 --note Bed"],
            ["Ada gave 1 Credit to Ben (Ale) and gave 2 Credits to Ben (Bed)."],
        ),
        (
            ["level-up Ada --ruling Fiat", "level-up Ada --ruling Again"],
            ["Ada reached level 3 (Ruling: Fiat) (Ruling: Again)."],
        ),
    ],
)
def test_errands_are_summed_up(table, lines, told):
    table.given(*lines)
    assert sections(table).get(ERRANDS) == told


def test_the_full_recap_has_every_line_in_order(table):
    table.given(
        "buy Ada Rope --price 5", "> Rain.", "buy Ada Rope --price 6", "clock set 1888-03-01", *["clock pass 2"] * 2
    )
    assert story(table) == ["Rain.", "4 days later: 5 March 1888"]
    assert story(table, "--full") == [
        "Ada bought Rope for 5 Credits.",
        "Rain.",
        "Ada bought Rope for 6 Credits.",
        "2 days later: 3 March 1888",
        "2 days later: 5 March 1888",
    ]


def test_what_was_in_no_session_opens_the_next_one(table):
    table.given(
        "session end",
        "buy Ada Rope --price 5 --on 2026-01-12",
        f"enroll Di --squad sage {EVEN} --on 2026-01-13",
        "approve Di --on 2026-01-13",
        "award --all --xp 1000 --on 2026-01-14",
        "level-up Ada --on 2026-01-17",
        f"enroll Spy --squad sage {EVEN} --npc --approve --on 2026-01-14",
        "note Plotting --secret --on 2026-01-14",
    )
    since = [
        "Di enrolled in the Sage squad as a Human.",
        "The party gained 1,000 XP each.",
        "Ada reached level 2 and bought Rope for 5 Credits.",
    ]
    assert since[0] in table.text("brief").partition(SINCE)[2]
    table.do("session start --on 2026-01-17")
    assert table.json("brief")["since_last_time"][-1] == since[-1]
    table.given("award Ben --xp 1", "session start --on 2026-01-17", "award Ben --xp 2")
    assert list(sections(table, 3).items())[:2] == [(SINCE, since), ("What happened", ["Ben gained 1 XP."])]
    assert SINCE not in table.text("recap 2") + table.text("recap 4")
    assert "bought Rope" in pages(table)["session-3.html"].partition(SINCE)[2]
    assert [word for word in ("Spy", "Plotting") if word in everything(table)] == []


def test_a_story_s_own_days_after_a_session_belong_to_the_next(prepared, tmp_path):
    gm = prepared(tmp_path, "init --calendar in-world")
    gm.given(
        "session start --on 0412-03-01", f"enroll Ada --squad sage {EVEN} --approve --on 0412-03-05", "session end"
    )
    gm.given("buy Ada Rope --price 5", "session start")
    assert "Rope" not in gm.text("recap 1")
    assert sections(gm)[SINCE] == ["Ada bought Rope for 5 Credits."]


def test_a_past_that_was_moved_in_is_summed_up_before_the_first_session(academy):
    academy.given(*(f"award Ada --xp {n} --note Old{n} --on 2026-01-02" for n in range(1, 14)), "session start")
    assert sections(academy)["Before we began"][2:] == ["Ada gained 91 XP."]
    assert "Old13" in academy.text("recap --full")


def test_the_party_is_whoever_is_present_and_in_service_at_the_time(table):
    table.given(
        "award Ada Ben --xp 1",
        "award --all --xp 2",
        f"enroll Di --squad sage {EVEN}",
        "award --all --xp 3",
        "approve Di",
        "award Ada Ben Cy --xp 4",
        "retire Cy --dead",
        "award --all --xp 5",
    )
    gains = [line.partition(" gained")[0] for line in story(table) if "gained" in line]
    assert gains == ["Ada and Ben", "The party", "The party", "Ada, Ben and Cy", "The party"]
    table.given("session start --on 2026-01-17 --absent Di", "award --all --xp 1", "award Ada Ben Di --xp 2")
    assert story(table) == ["The party gained 1 XP each.", "The party and Di gained 2 XP each."]
    table.given("session start --on 2026-01-24 --absent Di --absent Ben", "award --all --xp 1")
    assert story(table) == ["Ada gained 1 XP."]


def test_the_same_thing_typed_for_each_in_turn_is_told_together(table):
    table.given(*(f"deploy {name} --to Fen" for name in ("Ada", "Ben", "Cy")), *["award Ada --xp 1"] * 2)
    assert story(table) == ["The party deployed on Fen.", "Ada gained 1 XP twice."]


def test_a_hidden_character_is_neither_absent_nor_missed(table):
    table.given("award Ada Ben --xp 1", "session start --on 2026-01-17 --absent Cy", "award --all --xp 1")
    assert "Absent: Cy" in table.text("recap")
    table.do("hide Cy")
    assert "Cy" not in everything(table)
    assert story(table, 2) == ["The party gained 1 XP each."]


def test_a_blow_is_told_once_and_many_in_one_line(table):
    table.do("attack Ada Ben --d20 20 --note Smack")
    assert len(story(table)) == len(story(table, "--full")) == 1
    table.given(*["attack Ada Ben --d20 3", "attack Ben Ada --d20 3"] * 4)
    assert story(table)[1:] == ["Ada and Ben traded 8 blows."]
    assert len(story(table, "--full")) == 9


def test_a_note_is_told_again_in_the_session_that_reveals_it(table):
    note = table.do("note Turncoat --secret")
    table.given("session start --on 2026-01-17", "> Before.", f"reveal {note} --gm-note Hush", "> After.")
    assert story(table) == ["Before.", "Revealed: Turncoat", "After."]
    assert story(table, 2) == ["Revealed later: Turncoat"]
    assert "Turncoat" in pages(table)["session-3.html"] and "Hush" not in everything(table)
    table.do(f"amend {note} --text Traitor")
    assert [word for word in ("Turncoat", "Traitor", "Revealed") if word in everything(table)] == []


def test_a_note_that_is_revealed_the_same_evening_is_told_once(table):
    table.do(f"reveal {table.do('note Turncoat --secret')}")
    assert story(table) == ["Turncoat"]


def test_two_notes_never_run_together(table):
    table.do(["note", "First\n\nSecond", "--gm-note", "Third"])
    table.do("spend Ada --credits 5000 --note Fourth --ruling Fifth")
    assert story(table, "--gm --full") == [
        "First",
        "Second",
        " GM note: Third",
        "Ada spent 1,000 Credits.",
        " Fourth",
        " Ruling: Fifth",
    ]


def test_a_house_rule_and_a_session_s_note_are_told(table):
    table.given("rules set academy.turn_meter 80", "session end --note Late")
    assert story(table) == ["House rule for the turn meter: now 80.", "Late"]


def test_a_catalog_loaded_in_a_session_is_not_looked_through_for_each_definition(table, monkeypatch):
    spares = [f'[[academy.ability]]\nname = "Spare {n}"\njp = 5\n' for n in range(256)]
    table.do("award Ada --xp 1")
    table.catalog("".join([*spares[:100], '[[academy.ability]]\nname = "Dodge"\nstarting = true\n', *spares[100:]]))
    table.do("award Ada --xp 2")
    looks, fields = [], Character.fields
    monkeypatch.setattr(Character, "fields", lambda self: looks.append(self) or fields(self))
    table.text("recap")
    assert len(looks) < 40
    assert [each["summary"] for each in table.history("Ada")[-2:]] == ["Defined the ability Dodge.", "Gained 2 XP."]


def test_a_part_does_not_end_with_a_heading(table):
    for length in range(1900, 1960, 12):
        table.given("session start --on 2026-01-17", "> " + "x" * length, "buy Ada Rope --price 1")
        assert not any(part.splitlines()[-1].startswith("###") for part in table.json("recap")["parts"])


def test_it_leaves_out_secrets_unless_it_is_for_the_gm(academy):
    academy.given(
        "session start",
        "award Ada --xp 5 --gm-note Traitor",
        "effect add Ada Cursed --mod HP=-9 --secret --note Hexed",
        f"enroll Foe --squad sage {EVEN} --npc --approve",
        "award Foe Ada --credits 1",
        "effect add Foe Huge --mod AR=761",
        "attack Ada Foe --d20 10",
    )
    academy.do(f"void {academy.do('award Ada --xp 4242')}")
    public, private = academy.text("recap"), academy.text("recap --gm")
    for secret in ("Traitor", "Cursed", "Hexed", "Huge", "777", "23/23", "**Foe**"):
        assert secret in private
        assert secret not in public
    assert "HP 32/32" in public
    assert "4,242" not in public + private


@pytest.mark.parametrize(
    "text",
    [
        "**b** _i_ `c` ~~s~~",
        "[x](http://example.com)",
        "<b>Ash</b> &amp;",
        "@everyone <@&1>",
        "a\n# h\n> q\n- l",
        "\\*",
    ],
)
def test_users_text_cannot_become_markdown_or_a_mention(gm, text):
    gm.do(["session", "start", text])
    gm.do(["enroll", text, "--squad", "sage", *EVEN.split(), "--note", text])
    recap = gm.text("recap")
    inline = [
        child
        for token in MarkdownIt("commonmark").enable("strikethrough").parse(recap)
        for child in token.children or []
    ]
    shown = [child.content.replace("\u200b", "") for child in inline if child.type == "text"]
    assert sum(" ".join(text.split()) in each for each in shown) == 4
    assert {child.type for child in inline} == {"text", "em_open", "em_close", "strong_open", "strong_close"}
    assert "@everyone" not in recap
    assert "://" not in recap


@pytest.mark.parametrize("note", ["word " * 1900, "x" + "*" * 3000, "🌙" * 2500, "a\\ " * 1500], ids=range(4))
def test_a_note_that_is_cut_is_in_italics_in_every_part(academy, note):
    academy.do("session start")
    academy.do(["award", "Ada", "--xp", "1", "--note", note])
    italic, plain = "", ""
    for part in academy.json("recap")["parts"]:
        assert len(part.encode("utf-16-le")) // 2 <= 2000
        shown = MarkdownIt("commonmark").render(part)
        italic += "".join(re.findall("<em>(.*?)</em>", shown))
        plain += re.sub("<em>.*?</em>", "", shown)
    assert note.replace(" ", "") in italic.replace(" ", "")
    assert "*" not in plain


def test_a_verb_agrees_with_several_names(table):
    table.given(*(f"enroll {name} --squad sage {EVEN} --approve" for name in ("Di", "Ed")))
    table.given("damage Di Ed 1", "heal Di Ed")
    assert "**Di** and **Ed** each enrolled in the Sage squad as a Human, lost 1 HP, and were healed." in table.text(
        "recap"
    )


def test_a_recap_leaves_out_what_is_no_news(academy):
    academy.given("grant Ada sabre --equip", "stash open Chest", "session start")
    academy.given("give Ada Ben 5", "rename Ben Benn", "unequip Ada sabre", "drop Ada sabre", "heal all", "rest Ada")
    academy.given("grant Chest Key", "award Chest 300 credits", "spend Ada 20 for the ferryman", "rename Ada Raven")
    told = sections(academy)
    assert told["What happened"] == [
        "Ada rested.",
        "Chest received Key and 300 Credits.",
        "Ada spent 20 Credits. For the ferryman",
        "Ada took the name Raven.",
    ]
    assert told["Shopping and training"] == ["Ada gave 5 Credits to Benn."]


@pytest.mark.parametrize(("foe", "told"), [("Proctor Vane", "Proctor Vane"), ("Rat=2", "2 × Rat")])
def test_a_foe_has_no_article_since_its_name_may_be_its_own(academy, foe, told):
    academy.given("session start", f'fight start --foe "{foe}" --value HP=1', "fight end")
    assert story(academy)[0].startswith(f"The party fought {told}.")


def test_the_same_errands_are_one_line_and_an_estate_is_story(academy):
    academy.given("session start", "buy all Ration", "grant all Torch", "damage Ada 2", "damage Ben 3", "heal all")
    academy.do("give Ben Ada --everything")
    assert sections(academy)[ERRANDS] == ["The party each bought Ration for 5 Credits."]
    assert [story(academy)[at] for at in (0, -2, -1)] == [
        "The party received one Torch each.",
        "The party was healed.",
        "Ben gave Ration, Torch and 995 Credits to Ada.",
    ]


def test_a_last_message_starts_at_a_heading(academy):
    academy.given("session start", "award all 1 xp", f"note {'x' * 1640}")
    assert academy.json("recap")["parts"][1].startswith("### Where everyone stands")


def test_the_party_shares_a_line_of_errands_and_money_comes_before_what_it_bought(table):
    table.given(
        "stash open Chest", "award Chest --credits 90", "give Chest --split", "buy party Ration", "use Ada Ration"
    )
    told = sections(table)
    assert told[ERRANDS] == ["The party each received 30 Credits from Chest and bought Ration for 5 Credits."]
    assert "Ration" not in " ".join(told["What happened"])
