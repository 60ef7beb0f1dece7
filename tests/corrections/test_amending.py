"""`amend` changes what it is given, and nothing else."""

import pytest

from tests.gm import PLAIN


def amounts(gm, *fields):
    return [tuple(sheet[field] for field in fields) for sheet in gm.roster()]


def test_an_amount_changes_and_the_rest_stays(trio):
    trio.do("award Ada --xp 12,000 --jp 5 --on 2026-02-01 --note Relay")
    trio.do("amend 5 --xp 1,200")
    line = trio.history("Ada")[-1]
    assert (line["summary"], line["date"], line["note"]) == ("Gained 1,200 XP and 5 JP.", "2026-02-01", "Relay")


def test_a_level_up_keeps_its_tech_and_a_replacement_says_that_it_lost_it(academy):
    academy.do(f"fighter add Ilse {PLAIN}")
    level = academy.do("fighter level-up Ilse --hp-roll 1 --tp-roll 4 --tech 'Keen Edge'")
    before = academy.sheet("Ilse")
    assert academy.json(f"amend {level} --hp-roll 3")["notices"] == []
    assert academy.numbers("Ilse", "HP", "TP", "techs") == [
        before["values"]["HP"] + 2,
        before["values"]["TP"],
        ["Keen Edge"],
    ]
    assert 'had --tech "Keen Edge"' in academy.text(f"fighter level-up Ilse --hp-roll 2 --replace {level}")


def test_a_new_quantity_keeps_the_price_paid_for_one(academy):
    purchase = academy.do("buy Ada Ration --quantity 2 --price 7")
    academy.do(f"amend {purchase} --quantity 6")
    assert academy.numbers("Ada", "credits") == 1000 - 6 * 7


@pytest.mark.parametrize(
    ("award", "amendments", "expected"),
    [
        ("--all --xp 100 --fame 3", ["6 --xp 50"], [(50, 3)] * 3),
        ("--all --xp 100 --fame 3", ["5 Bo --xp 50"], [(100, 3), (50, 3), (100, 3)]),
        ("--all --xp 100 --fame 3", ["5 Bo --fame 1", "6 --xp 50"], [(50, 3), (50, 1), (50, 3)]),
        ("--all --xp 100 --fame 3", ["5 --xp 90 --split"], [(30, 3)] * 3),
        ("--all --xp 100 --fame 7 --split", ["7 --xp 900"], [(300, 2)] * 3),
        ("--all --xp 100 --fame 7 --split", ["5 Bo --xp 9"], [(33, 2), (9, 2), (33, 2)]),
        ("--all --xp 100 --fame 7 --split", ["5 Bo --xp 9", "6 --xp 900", "5 --fame 30"], [(300, 10)] * 3),
        ("--all --xp 100 --fame 7 --split", ["5 --xp 9 --each"], [(9, 2)] * 3),
    ],
)
def test_a_group_award(trio, award, amendments, expected):
    trio.do(f"award {award}")
    for amendment in amendments:
        trio.do(f"amend {amendment}")
    assert [tuple(trio.numbers(name, "xp", "Fame")) for name in ("Ada", "Bo", "Cy")] == expected


def test_a_voided_share_stays_voided_and_one_undo_takes_an_amendment_back(trio):
    trio.given("award --all --xp 100", "void 6")
    trio.do("amend 5 --xp 7")
    assert amounts(trio, "xp") == [(7,), (0,), (7,)]
    trio.do("undo")
    assert amounts(trio, "xp") == [(100,), (0,), (100,)]


def test_a_gift_a_modifier_a_name_and_a_date(trio):
    trio.given("give Ada Bo --credits 5", "effect add Cy Hexed --mod AGI=-1 --mod DEX=-2")
    trio.given(
        "amend 6 --credits 50", "amend 7 --mod agi=-4", "amend 4 --name Cyrus", "amend 5 --on 2026-02-01 --note Toll"
    )
    assert amounts(trio, "name", "credits") == [("Ada", 950), ("Bo", 1050), ("Cyrus", 1000)]
    assert trio.numbers("Cyrus", "AGI", "DEX") == [8, 10]
    assert [(each["date"], each["note"]) for each in trio.history("Bo")[1:]] == [("2026-02-01", "Toll")]


def test_a_ruling_stays_at_its_size(trio):
    trio.do("spend Ada --credits 1500 --ruling Robbed")
    trio.do("amend 5 --credits 1400")
    assert trio.history("Ada")[-1]["ruling"] == "Robbed"
    assert trio.refused("amend 5 --credits 1501") == {"not-enough-credits"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("amend 5", "Say what changes"),
        ("amend 5 --to Marsh", "--to"),
        ("amend 5 --xp", "needs a value"),
        ("amend 5 Cy --xp 1", "no share"),
        ("amend 7 --xp 1", "no longer stands"),
        ("amend 8 --xp 1", "cannot be amended"),
    ],
)
def test_what_cannot_be_amended(trio, line, cause):
    trio.given("award Ada Bo --xp 5", "award Cy --xp 5", "void 7")
    assert cause in trio.fails(line)


def test_recording_any_deed_again_as_it_was_changes_no_sheet(demo):
    sheets, kinds = demo.roster(), {}
    for entry in demo.log():
        if entry["character"] and not entry["voided_by"] and not entry["kind"].startswith("entry-"):
            kinds.setdefault(entry["kind"], entry["seq"])
    demo.given(*(f"amend {seq} --ruling Again" for seq in kinds.values()))
    assert len(kinds) > 15
    assert demo.roster() == sheets
