import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.errors import InputError
from projections.basics.dice import Dice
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
        Formula(text)


def test_mixed_dice():
    dice = Dice.read("2 + d4 + 1D8 + 1d4")
    assert str(dice) == "1d8+2d4+2"
    assert [total for total in range(20) if dice.can_show(total)] == list(range(3, 17))


@pytest.mark.parametrize(("text", "value"), [("min(a * 100, 1,000)", 0), ("a·2", None)])
def test_a_stored_formula_keeps_its_value_though_it_would_not_load(text, value):
    assert Formula(text).value(NUMBERS.get) == value
    with pytest.raises(InputError):
        Formula(text).require_names(NUMBERS)


def test_a_comma_that_can_only_part_two_numbers_is_read_so():
    Formula("max(1,100)").require_names(NUMBERS)
