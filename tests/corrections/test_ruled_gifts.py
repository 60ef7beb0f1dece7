"""No ruling lets a gift make money."""

import pytest


def purses(gm):
    return [sheet["credits"] for sheet in gm.roster()]


def test_a_ruled_gift_passes_on_what_there_is(trio):
    assert "--ruling" in trio.fails("give Cy Bo --credits 1500", 1)
    (notice,) = trio.json("give Cy Bo --credits 1500 --ruling Loan")["notices"]
    assert notice.endswith("registrar award Bo --credits 500")
    trio.do("give Cy Ada --credits 500 --ruling Loan")
    assert purses(trio) == [1000, 2000, 0]
    trio.do("award Cy --credits 300 --before 5")
    assert purses(trio) == [1000, 2000, 300]


@pytest.mark.parametrize("line", ["void 5", "amend 5 --credits 1", "spend Cy --credits 9 --before 6"])
def test_no_ruling_leaves_the_giver_of_a_recorded_gift_short(trio, line):
    trio.given("award Cy --credits 500", "give Cy Bo --credits 1500")
    assert trio.objections(f"{line} --ruling Fiat") == [("not-enough-credits", 6)]
    refusal = trio.fails(line, 1)
    assert "registrar amend 6" in refusal
    assert "--ruling" not in refusal


def test_a_ruled_cascade_takes_the_gift_along(trio):
    trio.given("award Cy --credits 500", "give Cy Bo --credits 1500")
    trio.do("void 5 --cascade --ruling Fiat")
    assert purses(trio) == [1000, 1000, 1000]
