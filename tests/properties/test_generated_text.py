"""Whatever is fed to a reader gives a result or a clear refusal, never a traceback."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.invocation.menu import COMMANDS, command_named
from cli.readers.dates import read_date, read_time
from cli.readers.numbers import read_number
from ledger.errors import InputError
from projections.rules.dice import Dice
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
WORDS = [
    "Mira",
    "Tobin",
    "Garrick",
    "Bandit",
    "Ration",
    "Scout",
    "STR",
    "Field",
    "Axe",
    "Blessed",
    "xp",
    "CON=2",
    "1",
    "3",
    "57",
    "70",
    "-1",
    "today",
    "",
]
WORDS += [
    "2026-01-17",
    "9999-12-31",
    "0001-01-02",
    "session:2",
    "Keen Edge",
    "Ox Charm",
    "academy.points",
    "1000000000000",
]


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


@settings(max_examples=700)
@given(data=st.data())
def test_command_lines(demo, data):
    name = data.draw(
        st.sampled_from(
            [name for name, (_, module) in COMMANDS.items() if module not in ("founding", "shell", "upkeep", "sharing")]
        )
    )
    words, parameters = name.split(), command_named(name).params
    for parameter in parameters:
        if parameter.param_type_name == "argument":
            words += [
                data.draw(st.sampled_from(WORDS[:4] if parameter.metavar.strip("[].") in ("NAME", "TARGET") else WORDS))
            ]
        elif parameter.required or data.draw(st.integers(0, 7)) == 7:
            words += parameter.opts[:1] + ([] if parameter.is_flag else [data.draw(st.sampled_from(WORDS))])
    assert_clear(demo.type(words + ["--dry-run"] * any(parameter.name == "dry_run" for parameter in parameters)))
