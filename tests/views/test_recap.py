import re

import pytest
from markdown_it import MarkdownIt

from tests.gm import EVEN


def test_a_recap_tells_the_last_session_and_groups_the_party(term):
    assert term.text("recap").startswith("## Session 3: Back in class")
    assert "**Mira Voss**, **Tobin O'Hara** and **Zoë Lund** gained 600 XP. *Relay restored*" in term.text("recap 2")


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
