"""Answers that are written to a named file."""

import csv
import json
from pathlib import Path

import pytest

from cli.invocation.menu import COMMANDS
from cli.invocation.program import command_named
from tests.gm import ON_WINDOWS, ROOT
from tests.storage.test_permissions import mode_of


def test_a_template_goes_to_a_new_file_or_to_standard_output(gm):
    sample = (ROOT / "cli" / "samples" / "catalog.toml").read_text("utf-8")
    assert gm.text("catalog template") == gm.text("catalog template -") == sample
    assert gm.text("catalog template mine.toml") == "Wrote mine.toml.\n"
    assert (gm.folder / "mine.toml").read_bytes() == sample.encode()


def test_a_template_never_overwrites_a_file(gm):
    edited = gm.file("mine.toml", "# A year of work")
    assert "never overwritten" in gm.fails("catalog template mine.toml", 3)
    assert edited.read_text() == "# A year of work"


def test_output_goes_with_every_command_that_takes_csv():
    flags = [{flag for each in command_named(name).params for flag in each.opts} for name in COMMANDS]
    assert {"--output" in each for each in flags if "--csv" in each} == {True}


@pytest.mark.parametrize("view", ["roster", "history Zoë", "todo"])
def test_a_table_in_a_file_is_the_table_that_is_printed(demo, view):
    Path(demo.location).chmod(0o600)
    assert demo.text(f"{view} --csv --output a.csv") == "Wrote a.csv.\n"
    demo.text(f"{view} --output b.csv")
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes() == demo.text(f"{view} --csv").encode()
    assert demo.json(f"{view} --output c.json") == {"file": "c.json"}
    assert json.loads(Path("c.json").read_bytes()) == demo.json(view)
    assert ON_WINDOWS or mode_of("a.csv") == 0o600


def test_output_overwrites_nothing_and_a_failure_leaves_no_file(demo):
    assert "never overwritten" in demo.fails("roster --output campaign.db", 3)
    assert "error" in json.loads(demo.type("history Nobody --json --output a.json").out)
    assert [path.name for path in demo.folder.iterdir()] == ["campaign.db"]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(academy, delimiter):
    for note in ("x;=1+1", "x; @A1;+2;", 'x;"=1+1', "x\n=1+1", "x\t-1+1", "Rain; then 1+1=2"):
        academy.do(["award", "Ada", "--xp", "1", "--note", note])
    table = academy.text("log --csv --limit 6")
    cells = [cell for row in csv.reader(table.splitlines(), delimiter=delimiter) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == []
    assert ("x;'=1+1" in table, "Rain; then 1+1=2" in table) == (True, True)
