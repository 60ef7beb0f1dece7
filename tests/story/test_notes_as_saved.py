"""Notes as editors, formatters and tired hands leave them. None is published or skipped by accident."""

import pytest

from tests.story.test_journal import notes

FIRST = "```registrar\n> Kept\n```\n\n"
BLOCK = "```registrar\n> Prep\n```\n"


@pytest.mark.parametrize("line", ["> ! Killer", ">\u00a0!Killer", ">>! Killer", "> >! Killer", ">！Killer"])
def test_a_near_miss_for_a_secret_note_is_never_published(evening, line):
    assert "Line 1: Is this note secret?" in evening.fails(["run", evening.file("notes.txt", line)])
    assert "Is this note secret?" in evening.type("shell", line).err
    assert notes(evening) == []


def test_an_embedded_image_is_no_near_miss(evening):
    evening.given("> ![[map.png]]", ">!!", "> --help")
    assert notes(evening) == [("![[map.png]]", False), ("!", True), ("--help", False)]


@pytest.mark.parametrize(
    "rest",
    [
        f"%%\n{BLOCK}%%\n",
        f"Next week: %% not yet\n\n{BLOCK}\nmaybe %% done",
        f"Later <!-- not yet\n\n{BLOCK}\n-->",
        f"~~~text\n{BLOCK}~~~",
        "```mermaid\n%% A comment of its own\n```\n\nType `%%` to comment.\n\n```registrar\n```",
        "100%% sure",
    ],
)
def test_a_block_that_is_commented_out_or_quoted_is_skipped(evening, rest):
    evening.text(["run", evening.file("page.md", f"%% done %%\n\n{FIRST}{rest}")])
    assert notes(evening) == [("Kept", False)]


def test_a_page_whose_only_block_is_commented_out_records_nothing(evening):
    assert evening.json(["run", evening.file("page.md", f"> Mine\n\n%%\n{BLOCK}%%")])["entries"] == []


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("```registrar\n> Public\n\n> A quotation", "Line 5: This block is never closed"),
        ("```registrar", "Line 5: This block is never closed"),
        ("```registar\n> Prep\n```", 'Line 5: This block is labelled "registar"'),
        ("```registrar-old\n> Prep\n```", 'Line 5: This block is labelled "registrar-old"'),
        (f"```text\nA map\n\n{BLOCK}", "Line 8: The block of line 5 is still open"),
        (f"<details>\n{BLOCK}</details>", "Line 6: Markdown does not take this for a block"),
        ("\t```registrar\n\t> Prep\n\t```", "Line 5: Markdown does not take this for a block"),
        (f"%%\n{BLOCK}", "Line 5: This comment is never closed"),
        ("```registrar\n> Cut\0\n```", "Line 6: "),
    ],
)
def test_a_block_that_is_not_what_it_seems_stops_the_run(evening, rest, cause):
    assert cause in evening.fails(["run", evening.file("page.md", FIRST + rest)])


def test_a_page_of_quotations_is_not_taken_for_public_notes(evening):
    page = "# Prep\n\n> The mayor did it.\n"
    assert "only quotations" in evening.fails(["run", evening.file("prep.md", page)])
    evening.text(["run", evening.file("prep.md", f"{page}award Ada --xp 1")])
    assert notes(evening) == [("The mayor did it.", False)]


def test_edited_notes_replace_their_own_entries(evening):
    first = evening.do(["run", evening.file("notes.txt", "> The mayor\n> The cellar x")])
    entries = evening.json(["run", evening.file("notes.txt", ">! The mayor.\n> The cellar"), "--redo"])["entries"]
    assert [each["target"] for each in entries if each["kind"] == "noted"] == [first, first + 1]


def test_a_search_minds_no_kind_of_space_or_apostrophe(evening):
    evening.given("> He\u00a0won’t cross")
    assert notes(evening, '--search "he won\'t"') == [("He\u00a0won’t cross", False)]


@pytest.mark.parametrize(
    "line",
    [
        "> A mayor %%the killer%%",
        "> A mayor %% who",
        "> A mayor <!-- killer -->",
        "> A [[Killer|mayor]]",
        'award Ada --xp 1 --note "%%killer%%"',
    ],
)
@pytest.mark.parametrize("page", ["```registrar\n{}\n```", "award Ada --xp 1\n{}"])
def test_hidden_text_that_would_be_public_stops_a_page(evening, page, line):
    assert "Line 2: Players would read this" in evening.fails(["run", evening.file("page.md", page.format(line))])


def test_a_comments_marks_are_text_in_a_secret_and_outside_a_page(evening):
    page = '>! A %%killer%%\naward Ada --xp 1 --gm-note "%%why%%" # <!-- -->'
    evening.text(["run", evening.file("page.md", page)])
    evening.text(["run", evening.file("notes.txt", "> 100%% sure")])
    assert notes(evening) == [("A %%killer%%", True), ("100%% sure", False)]
