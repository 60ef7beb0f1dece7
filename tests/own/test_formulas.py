import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.errors import InputError
from projections.basics.formulas import Formula

NUMBERS = {"a": 7, "b": -3, "def": 2, "hit_points": 9}


def joined(parts):
    operators = st.sampled_from(["+", "-", "*", "//", "%", "<", "<=", ">", ">=", "==", "!=", "and", "or"])
    return st.one_of(
        st.builds("({} {} {})".format, parts, operators, parts),
        st.builds(str.format, st.sampled_from(["(-{})", "(not {})", "abs({})"]), parts),
        st.builds(
            str.format, st.sampled_from(["({} if {} else {})", "min({}, {}, {})", "max({}, {}, {})"]), *[parts] * 3
        ),
    )


@given(st.recursive(st.sampled_from(["a", "b", "0", "1", "5"]), joined, max_leaves=10))
def test_it_agrees_with_python(text):
    try:
        expected = eval(text, dict(NUMBERS))
    except ZeroDivisionError:
        expected = None
    formula = Formula(text)
    assert formula.value(NUMBERS.get) == expected
    assert Formula(formula.filled_in(NUMBERS.get)).value({}.get) == expected
    assert expected is None or bool(formula.shortfall(NUMBERS.get)) != bool(expected)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("b // 2", -2),
        ("1 < A < 7", 0),
        ("def × 3 − Hit_Points – 1", -4),
        ("MAX(a,\n b)", 7),
        ("1000000 * 1000000 * 2", None),
        ("*".join(["999999999999"] * 70), None),
    ],
)
def test_values(text, value):
    assert Formula(text).value(NUMBERS.get) == value


@pytest.mark.parametrize(
    "text",
    [
        *[
            "",
            "a +",
            "a / 2",
            "1.5",
            "1d6",
            "a # b",
            "9 ** 9 ** 9",
            "1 << 99",
            "'a' * 9",
            "[a]",
            "a.b",
            "a[0]",
            "1if a else 2",
        ],
        *[
            "print(a)",
            "min",
            "min(a)",
            "abs(a, b)",
            "max(a, b, key=a)",
            "max(*a, b)",
            "lambda: 1",
            "(a := 1)",
            "a in b",
        ],
        *["9" * 20, "-" * 900 + "1", "(" * 400 + "1" + ")" * 400, "1+" * 600 + "1", "a\0"],
    ],
    ids=lambda text: repr(text[:20]),
)
def test_what_is_not_arithmetic_is_refused(text):
    with pytest.raises(InputError):
        Formula(text).require_names(NUMBERS)


@pytest.mark.parametrize(("text", "value"), [("min(a * 100, 1,000)", 0), ("a·2", None)])
def test_a_stored_formula_keeps_its_value_though_it_would_not_load(text, value):
    assert Formula(text).value(NUMBERS.get) == value
    with pytest.raises(InputError):
        Formula(text).require_names(NUMBERS)


def test_a_comma_that_can_only_part_two_numbers_is_read_so():
    (formula := Formula("max(1,100)")).require_names(NUMBERS)
    assert formula.value(NUMBERS.get) == 100


@pytest.mark.parametrize(
    ("text", "dice", "roll", "value", "worked"),
    [
        ("1d6 + a // 3", "1d6", 4, 6, "4 + 7 // 3"),
        ("2d6 - 1d4 + b", "2d6-1d4", -1, -4, "2d6 - 1d4 + (-3) with -1 rolled"),
        ("a - 1d4", "1d4", 3, 4, "7 - 3"),
        ("3d6 * 10", "3d6", 12, 120, "12 * 10"),
        ("(1d6 + 1D8) * 2", "1d8+1d6", 9, 18, "(1d6 + 1D8) * 2 with 9 rolled"),
        ("2 * (a // 2)d6", "3d6", 10, 20, "2 * (7 // 2)d6 with 10 rolled"),
        ("1d8 if a > 9 else 4d6kh3", "4d6kh3", 18, 18, "1d8 if 7 > 9 else 4d6kh3 with 18 rolled"),
        ("1d% <= a", "1d100", 7, 1, "7 <= 7"),
    ],
)
def test_dice_in_a_formula_are_one_total(text, dice, roll, value, worked):
    formula = Formula(text)
    formula.require_names(NUMBERS, may_roll=True)
    assert str(formula.dice(NUMBERS.get)) == dice
    assert (formula.value(NUMBERS.get, roll), formula.filled_in(NUMBERS.get, roll)) == (value, worked)


def test_a_table_gives_0_below_its_start_and_its_last_number_past_its_end():
    lookup = Formula("slots[a]")
    assert [lookup.value({"slots": (2, 3, 4), "a": row}.get) for row in range(-1, 6)] == [0, 0, 2, 3, 4, 4, 4]
    with pytest.raises(InputError, match="is a table"):
        Formula("slots + 1").require_names(NUMBERS, ["slots"])


@pytest.mark.parametrize("text", ["1d6 * 10 + 1d4", "max(1d6, 1d8)", "1d6 if 1d20 > 10 else 0", "(1d4)d6"])
def test_dice_that_no_one_total_could_stand_for_are_refused(text):
    with pytest.raises(InputError):
        Formula(text).require_names(NUMBERS, may_roll=True)
