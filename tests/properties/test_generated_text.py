"""Whatever is fed to a reader gives a result or a clear refusal, never a traceback."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.readers.dates import read_date, read_time
from ledger.errors import InputError
from projections.basics.dice import Dice
from projections.basics.numbers import read_number
from tests.gm import EXAMPLES

PIECES = [
    "0",
    "1",
    "12",
    "31",
    "2026",
    "9999",
    "0001",
    "000",
    "99999999999999999999",
    "-",
    "+",
    ",",
    ".",
    "/",
    ":",
    "d",
    "D",
    "e",
    "T",
    "Z",
    "pm",
    "March",
    "Sat",
    "(",
    ")",
    "−",
    "²",
    "٣",
    " ",
]
NEAR_MISSES = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@pytest.mark.parametrize(
    ("read", "kind"), [(read_number, "int"), (read_date, "date"), (read_time, "datetime"), (Dice.read, "Dice")]
)
@settings(max_examples=600)
@given(text=NEAR_MISSES | st.text())
def test_small_readers(read, kind, text):
    try:
        assert type(read(text)).__name__ == kind
    except InputError as error:
        assert str(error).endswith(".")


@st.composite
def mangled(draw, name):
    text = (EXAMPLES / name).read_text()
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        patch = draw(NEAR_MISSES | st.text(max_size=4) | st.sampled_from([*'"\n,;=[]{}#', "true"]))
        text = text[:start] + patch + text[start + draw(st.integers(0, 12)) :]
    return text


def assert_clear(answer):
    assert answer.code in (0, 1, 2), answer
    assert answer.err if answer.code else answer.out


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("run", "sparring.txt"),
        ("run", "skirmish.txt"),
        ("catalog load", "catalog.toml"),
        ("import", "roster.csv"),
        ("import", "awards.csv"),
        ("import", "awards-grid.csv"),
    ],
)
@settings(max_examples=60)
@given(data=st.data())
def test_file_readers(term, command, name, data):
    term.file("catalog.toml", (EXAMPLES / "catalog.toml").read_text())
    path = term.file(f"mangled-{name}", data.draw(mangled(name) | st.binary()))
    assert_clear(term.type(f"{command} {path} --dry-run"))
