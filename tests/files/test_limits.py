import resource
import zipfile

import openpyxl
import pytest

from tests.gm import EVEN, GM


@pytest.mark.parametrize(
    ("command", "most", "over"),
    [
        (["revise", "Ada", "--name"], "n" * 200, "n" * 201),
        (["award", "Ada", "--xp", "1", "--note"], "n" * 10_000, "n" * 10_001),
        (["revise", "Ada", "--bio"], "n" * 100_000, "n" * 100_001),
        (["award", "Ada", "--xp"], 10**12, 10**12 + 1),
        (["enroll", "Cy", "--squad", "sage", *EVEN.split(), "--level"], 1000, 1001),
    ],
    ids=["name", "note", "biography", "amount", "level"],
)
def test_each_limit_on_both_sides(academy, command, most, over):
    assert len(academy.fails([*command, over])) < 300
    academy.do([*command, most])


def test_nobody_levels_past_the_limit(academy):
    academy.do(f"enroll Cy --squad sage {EVEN} --level 1000 --xp 1,000,000 --approve")
    assert "1,000" in academy.fails("level-up Cy")


@pytest.mark.parametrize("character", ["\x1b", "\r", "\x00", "\x7f", "\x9b", "\udcff"])
def test_control_characters_are_refused_and_never_echoed(academy, character):
    for words in (["award", "Ada", "--xp", "1", "--note"], ["revise", "Ada", "--name"], ["sheet"], ["run"], []):
        assert character not in academy.fails([*words, f"a{character}[2J"])
    academy.do(["award", "Ada", "--xp", "1", "--note", "two\nlines\tand a tab"])


@pytest.mark.parametrize("command", ["run", "import", "catalog load"])
def test_a_file_over_64_megabytes(gm, command):
    with (gm.folder / "big.csv").open("wb") as big:
        big.truncate(64 * 2**20 + 1)
    assert "64 MB" in gm.fails(f"{command} big.csv")


@pytest.mark.parametrize("command", ["run", "import"])
def test_a_file_over_a_million_rows(gm, command):
    assert "1,000,000 rows" in gm.fails(f"{command} {gm.file('long.csv', 'Cadet,XP' + chr(10) * 1_000_001 + 'x')}")


def test_a_workbook_that_unpacks_to_over_64_megabytes(gm):
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet1.xml", bytes(64 * 2**20 + 1))
    assert "64 MB" in gm.fails("import big.xlsx")


@pytest.mark.parametrize("cell", ["XFD1048576", "ALL21000"])
def test_a_stray_cell_in_a_far_corner_of_a_workbook(academy, cell):
    book = openpyxl.Workbook()
    book.active.append(["Cadet", "XP"])
    book.active[cell] = "oops"
    book.save("stray.xlsx")
    answer = academy.process("import stray.xlsx")
    assert (answer.code, "cells" in answer.err) == (2, True)


def in_300_megabytes(gm, line):
    room = 300 * 2**20
    return gm.process(line, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (room, room)))


def test_a_key_of_twenty_thousand_parts(gm):
    answer = in_300_megabytes(gm, f"catalog load {gm.file('deep.toml', 'a.' * 20_000 + 'a = 1')}")
    assert (answer.code, "16 dotted parts" in answer.err) == (2, True)


@pytest.mark.parametrize("part", ["a", ' "a.\\"#" ', "\t'\\'", '""'])
@pytest.mark.parametrize(
    "place", ["{} = 1", "[{}]", "[[{}]]", 'x = {{ y = """a"""", {} = 1 }}', "x = {{ y = '''#'''', {} = 1 }}"]
)
def test_a_long_key_wherever_and_however_it_is_written(gm, place, part):
    def answer(parts):
        gm.file("deep.toml", "# Sam's\n" + place.format(".".join([part] * parts)))
        return gm.fails("catalog load deep.toml")

    assert "line 2: a key is over the limit" in answer(17)
    assert "Choose from" in answer(16)


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_in_text_and_comments_are_no_key(gm, quotes):
    dots = "a." * 40 + "a"
    assert gm.catalog(
        f'# {dots}\n[[academy.item]]\nname = "Map"\nkind = "supply"\ndescription = {quotes}{dots}{quotes}'
    )


def test_an_export_with_one_endless_line(gm):
    answer = in_300_megabytes(GM("new.db", gm.folder), "restore /dev/zero")
    assert (answer.code, "100 MB" in answer.err, (gm.folder / "new.db").exists()) == (2, True, False)
