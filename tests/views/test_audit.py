import csv
import io

import pytest

from projections.application.application import Application, Gm
from projections.views.explain import explain
from tests.gm import EVEN, flattened


def numbers_on(sheet):
    flat = flattened(sheet)
    flat |= {f"{part}.{key}": n for part in ("current", "defense") for key, n in sheet.get(part, {}).items()}
    not_fields = ("xp_for_next_level", "unarmed_magical_attack", "brk_attack")
    return {key: n for key, n in flat.items() if type(n) is int and key not in not_fields}


@pytest.mark.parametrize("name", ["Mira Voss", "Tobin O'Hara", "Zoë Lund", "Garrick Thorne", "Bandit"])
def test_the_five_views_give_the_same_numbers(demo, name):
    demo.given("rules set academy.modifier_rounding down --on 2026-03-01", "award Mira --xp 9 --replace 86", "void 87")
    sheet = demo.sheet(name)
    assert sheet in demo.roster()
    assert demo.json(["replay", "today", name])["characters"] == [sheet]
    last = {
        key: change["to"] for line in demo.json(["history", name])["entries"] for key, change in line["changes"].items()
    }
    assert numbers_on(sheet).keys() >= {"level", "HP", "current.HP"}
    for field, value in numbers_on(sheet).items():
        explained = demo.json(["explain", name, field])
        assert last[field] == explained["value"] == sum(term["amount"] for term in explained["terms"]) == value, field


def test_explain_shows_the_formula_or_the_entries(term):
    assert "HP 35 = (9 + level 3 + CON 11 / 2) × 2" in term.text("explain Mira hp")
    level = next(line["seq"] for line in term.history("Mira") if "level 2" in line["summary"])
    terms = [(term["amount"], term["entry"]) for term in term.json("explain Mira AGI")["terms"]]
    assert terms == [(16, 3), (3, 3), (1, level)]
    assert [term["amount"] for term in term.json("explain Tobin credits")["terms"]] == [1000, 333, -150]
    assert "Did you mean credits?" in term.fails("explain Mira credist")


def test_a_filtered_history_keeps_the_whole_historys_totals(term):
    lines = term.history("Mira --field xp --from 2026-01-17 --to 2026-01-17")
    assert [line["changes"] for line in lines] == [
        {"xp": {"from": 600, "to": 1200}},
        {"xp": {"from": 1200, "to": 3500}},
    ]


def test_history_has_a_line_for_an_expiry_and_for_a_rule(academy):
    academy.do("effect add Ada Weak --mod STR=-3 --on 2026-02-01 --until 2026-02-07")
    rule = academy.do("rules set academy.modifier_rounding down --on 2026-02-03")
    lines = [(line["seq"], line["date"], line["changes"]["FOR"]["to"]) for line in academy.history("Ada --field FOR")]
    assert lines[1:] == [(rule, "2026-02-03", 0), (None, "2026-02-08", 1)]
    assert len(academy.history("Ben")) == 1


def test_the_text_of_history_folds_a_fight_unless_asked_for_all(academy):
    academy.given(*["defend Ada --attack-total 18 --d20 10"] * 8, "award Ada --xp 5")
    folded = academy.text("history Ada")
    assert "Combat: 8 entries" in folded
    assert "current HP 32 → 16" in folded
    assert academy.text("history Ada --all").count("Was hit") == 8
    assert len(academy.history("Ada")) == 10


def test_diff_lists_only_those_who_changed(term):
    changed = {each["name"]: each["changes"] for each in term.json("diff session:2 2026-01-24")["characters"]}
    assert list(changed) == ["Mira Voss", "Tobin O'Hara"]
    assert changed["Mira Voss"]["level"] == {"from": 1, "to": 3}
    assert "joined" in term.text("diff 2026-01-01 2026-01-10 Mira")


def test_todo(academy):
    academy.given("award --all --xp 3000", "level-up Ada", "deploy Ben --to Marsh", f"enroll Cy --squad sage {EVEN}")
    assert [(each["character"], each["kind"]) for each in academy.json("todo")["todo"]] == [
        ("Ada", "level-up"),
        ("Ada", "class-credits"),
        ("Ada", "class-level"),
        ("Ben", "level-up-waiting"),
        ("Cy", "approval"),
    ]


def test_the_filters_of_the_log(term):
    assert [each["seq"] for each in term.log()] == list(range(1, len(term.rows()) + 1))
    assert [each["character"] for each in term.log("--search BRIDGE")] == ["Mira Voss"]
    assert term.log("--session 2") == term.log("--from 2026-01-17 --to 2026-01-17") != []
    assert [each["seq"] for each in term.log("--limit 2")] == [len(term.rows()) - 1, len(term.rows())]
    assert len(term.log("--known-at 5")) == 5
    assert {each["session"] for each in term.log("--as-of session:1")} == {None, 1}


def test_replay_tells_its_steps_in_order(term):
    assert term.json("replay 2026-01-09")["characters"] == []
    steps = term.json("replay 2026-01-17 Mira Zoë --steps")["steps"]
    assert [each["changes"]["xp"]["to"] for each in steps if each["kind"] == "awarded" and "xp" in each["changes"]] == [
        600,
        600,
        1200,
        1200,
        3500,
    ]
    assert [each["seq"] for each in steps] == sorted(each["seq"] for each in steps)
    assert {each["character"] for each in steps} == {"Mira Voss", "Zoë Lund"}
    assert "Mira Voss gained 2,300 XP" in term.text("replay session:2 --steps")


@pytest.mark.parametrize(
    ("view", "key", "fact"),
    [
        ("roster", "characters", "Zoë Lund"),
        ("replay today", "characters", "Garrick Thorne"),
        ("replay today --steps", "steps", "2,300 XP"),
        ("history Mira", "entries", "Held the bridge alone"),
        ("log", "entries", "Mapped the far channels"),
        ("explain Mira xp", "terms", "2,300 XP"),
        ("todo", "todo", "ready for level 2"),
        ("diff session:1 session:3", "characters", "Mira Voss"),
        ("session list", "sessions", "Back in class"),
        ("site list", "sites", "Reedwatch Post"),
        ("rules show", "rules", "academy.xp_per_level"),
        ("catalog list", "catalog", "Ox Charm"),
        ("fighter order Garrick", "order", "Garrick Thorne"),
    ],
)
def test_every_table_comes_as_text_json_and_csv(demo, view, key, fact):
    assert fact in " ".join(demo.text(view).split())
    assert fact in str(demo.json(view)[key])
    table = demo.text(f"{view} --csv")
    assert table.startswith("\ufeff")
    header, *rows = csv.reader(io.StringIO(table[1:]))
    assert any(fact in cell for row in rows for cell in row)
    assert all(len(row) == len(header) for row in rows)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers(academy, text):
    academy.do(["award", "Ada", "--credits", "-40", f"--note={text}"])
    assert list(csv.DictReader(io.StringIO(academy.text("log --csv"))))[-1]["note"] == f"'{text}"
    assert list(csv.DictReader(io.StringIO(academy.text("explain Ada credits --csv"))))[-1]["amount"] == "-40"


def test_a_long_running_total_can_be_explained_in_brief(academy):
    academy.given(*(f"award Ada --xp {amount}" for amount in range(1, 44)))
    with Application.at(academy.location).view(Gm(academy.name)) as view:
        first, *latest = explain(view, view.find("Ada"), "xp", in_brief=True).terms
    assert (first.label, first.amount) == ("3 earlier entries", 1 + 2 + 3)
    assert [each.amount for each in latest] == [*range(4, 44)]
    assert len(academy.json("explain Ada xp")["terms"]) == 43
