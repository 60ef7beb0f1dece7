import os
import re

import pytest

from cli.terminal.sheets import show_sheet
from projections.basics.layout import Fact, Facts, Layout
from tests.terminal.screen import Terminal


def shown(gm, line, columns=80, rows=24, **environment):
    with Terminal(gm.command(line), columns, rows, **environment) as terminal:
        assert terminal.finish() == 0
        return terminal


@pytest.mark.parametrize(
    ("name", "last"), [("Tobin", "Next"), ("Zoë", "Ready for level 2 after the operation"), ("Garrick", "wielded")]
)
def test_a_sheet_fits_one_screen(demo, name, last):
    text = shown(demo, f"sheet {name}").text
    assert text.startswith(name)
    assert last in text
    assert re.search("HP █+░* \\d+ / \\d+", text)


def test_a_sheet_of_a_new_type_needs_only_the_parts_that_it_has(capsys):
    contents = Facts("Gear", [Fact("Rope"), Fact("[red]Torch", "×3", aside="wet")])

    class Chest:
        def layout(self):
            return Layout(name="Chest", counters=[Fact("Gold", 1200)], rows=[contents])

    show_sheet(Chest(), None, full=False)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines() if line.strip("─ ")]
    assert lines == ["Chest", "Gold 1,200", "Gear Rope · [red]Torch ×3 (wet)"]


@pytest.mark.parametrize("columns", [40, 200])
@pytest.mark.parametrize("line", ["sheet Tobin", "sheet Garrick", "history Tobin"])
def test_no_number_is_lost_or_broken_at_any_width(demo, line, columns):
    def numbers(text):
        return sorted(re.findall(r"\d[\d,]*\d|\d", text))

    assert numbers(shown(demo, line, columns, 200).text) == numbers(demo.text(line))


@pytest.mark.parametrize("line", ["sheet Mira", "history Mira"])
def test_colour_is_only_for_a_terminal_that_wants_it(demo, line):
    colour = re.compile(r"\x1b\[(\d+;)*3\dm")
    assert colour.search(shown(demo, line).raw)
    assert not colour.search(shown(demo, line, NO_COLOR="1").raw)
    assert "\x1b" not in demo.process(line, env=os.environ | {"NO_COLOR": "1"}).out


def test_enroll_asks_for_what_is_missing_and_shows_the_points_left(gm):
    with Terminal(gm.command("enroll Ada --str 20")) as terminal:
        terminal.wait_for("Squad")
        terminal.type("scuot\n", "Did you mean Scout?")
        terminal.type("scout\n", "Species")
        terminal.type("mind\n", "Element")
        terminal.type("\n", "CON (2 to 26, 50 points left)")
        terminal.type("27\n", "from 2 to 26")
        gm.do("site approve Elsewhere")
        terminal.type("10\n10\n10\n12\n", "SPR (2 to 26, 8 points left) [8]")
        terminal.type("\n", "Recorded entry 3")
    assert gm.numbers("Ada", "squad", "STR", "INT", "SPR") == ["Scout", 17, 15, 11]


@pytest.mark.parametrize("line", ["history Mira", "diff session:1 session:4", "void 71 --dry-run"])
def test_a_before_and_after_is_never_split_between_lines(demo, line):
    def arrows(text):
        return re.findall(r"\S+ \S+ → \S+", text)

    assert arrows(shown(demo, line, 44, 200).text) == arrows(demo.text(line)) != []
