import json
import random
from collections.abc import Mapping
from typing import Any, get_args, get_origin

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.codec import encode
from ledger.events import FORMAT
from projections.application.assembly import REGISTRY
from projections.engine import cursors

SCALARS = st.booleans() | st.integers() | st.text() | st.floats(allow_nan=False, allow_infinity=False)
NAMES = ["Ada", "Ben"]
LAST_DAY = 9
ON = st.integers(1, LAST_DAY)
DEEDS = st.one_of(
    st.tuples(st.just("award"), st.just("xp"), st.sampled_from([500, 1000, 3000, -500])),
    st.tuples(st.just("award"), st.sampled_from(["jp", "credits"]), st.sampled_from([-700, -100, 300])),
    st.tuples(st.just("spend"), st.sampled_from(["jp", "credits"]), st.sampled_from([100, 700])),
    st.sampled_from([("level-up",), ("level-up",), ("train",), ("certify",), ("equip",)]),
    st.sampled_from([("deploy",), ("arrive", False), ("arrive", True)]),
    st.tuples(st.sampled_from(["buy", "buy", "sell", "give"]), st.sampled_from(["Ox Charm", "Ration"])),
    st.tuples(st.just("bless"), st.integers(-3, 3), st.integers(0, 3)),
)


def values_of(annotation):
    origin, arguments = get_origin(annotation), get_args(annotation)
    if attrs.has(annotation):
        return st.builds(annotation, **{field.name: values_of(field.type) for field in attrs.fields(annotation)})
    if origin is Mapping:
        return st.dictionaries(st.text(), values_of(arguments[1]), max_size=3)
    if origin is tuple:
        return st.lists(values_of(arguments[0]), max_size=3).map(tuple)
    if annotation is Any or float in arguments:
        return SCALARS
    return st.from_type(annotation)


def parts_of(value):
    yield value
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    for each in value.values() if isinstance(value, Mapping) else value if isinstance(value, tuple) else ():
        yield from parts_of(each)


@pytest.mark.parametrize("kind", sorted(REGISTRY.codec.classes))
@settings(max_examples=25)
@given(data=st.data())
def test_every_event_survives_encoding_and_decoding(kind, data):
    event = data.draw(values_of(REGISTRY.codec.classes[kind]))
    decoded = REGISTRY.codec.decode(event.kind, FORMAT, encode(event))
    assert decoded == event
    assert not [part for part in parts_of(decoded) if isinstance(part, dict | list | set)]


def on(day):
    return f"2026-02-{day:02}"


def words_for(who, what):
    other = NAMES[who == "Ada"]
    match what:
        case "award" | "spend" as verb, unit, amount:
            return f"{verb} {who} --{unit} {amount}"
        case "arrive", is_stopover:
            return f"arrive {who} --at 'Mantodean Academy' {'--stopover' * is_stopover}"
        case "give", item:
            return f"give {who} {other} '{item}'"
        case "buy" | "sell" as verb, item:
            return f"{verb} {who} '{item}'"
        case "bless", bonus, last_day:
            return f"effect add {who} Blessed --mod STR={bonus} --until {on(last_day)}"
    extras = {"deploy": "--to Marsh", "train": "STR", "certify": "Sage", "equip": "'Ox Charm'"}
    return f"{what[0]} {who} {extras.get(what[0], '')}"


@settings(max_examples=20)
@given(deeds=st.lists(st.tuples(ON, st.sampled_from(NAMES), DEEDS), min_size=5, max_size=25), stop=ON)
def test_the_sheet_as_of_a_date_is_that_of_a_campaign_that_stopped_then(academy, deeds, stop):
    whole, stopped = academy.copy("a"), academy.copy("b")
    for day, who, what in sorted(deeds, key=lambda deed: deed[0]):
        what = ("bless", what[1], day + what[2]) if what[0] == "bless" else what
        for gm in (whole, stopped) if day <= stop else (whole,):
            assert gm.type(f"{words_for(who, what)} --on {on(day)}").code in (0, 1)
    whole.do(f"rules set academy.modifier_rounding down --on {on(LAST_DAY + 1)}")
    stopped.do(f"session start --on {on(stop)}")
    assert whole.roster(f"--as-of {on(stop)}") == stopped.roster()


def test_a_notes_file_records_what_its_lines_would_one_by_one(academy, monkeypatch):
    monkeypatch.setattr(cursors, "STRIDE", 4)
    by_hand, by_file = academy.copy("a"), academy.copy("b")
    dice, accepted, seqs = random.Random(1), [], [len(academy.rows())]
    deeds = ["award Ada --xp 900", "level-up Ada --train CON", "defend Ada --attack-total 25 --d20 9", "recover Ada"]
    for _ in range(200):
        deed, day, seq = dice.choice(deeds), on(dice.randint(1, LAST_DAY)), dice.choice(seqs)
        line = dice.choice([f"{deed} --on {day}"] * 4 + [f"void {seq}", f"{deed} --before {seq}"])
        if (answer := by_hand.type(f"{line} --json")).code == 0:
            accepted.append(line)
            seqs.append(json.loads(answer.out)["entries"][0]["seq"])
    by_file.given(*accepted)
    assert len(accepted) > 100
    assert [row.payload for row in by_file.rows()] == [row.payload for row in by_hand.rows()]
    assert by_file.roster() == by_hand.roster()
