"""Answers, histories and recaps tell what really moved, not what was typed."""

import pytest


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("heal Ada --hp 99", "was healed 3 HP"),
        ("damage Ada --hp 99", "lost 29 HP"),
        ("spend Ada --credits 5000 --ruling Robbed", "spent 1,000 Credits"),
        ("award Ada --jp -500 --ruling Fined", "lost 100 JP"),
        ("buy Ada Barge --price 5000 --ruling Haggled", "bought Barge for 1,000 Credits"),
        ("learn Ada 'Sword Drill' --ruling Gifted", "learned Sword Drill for 100 JP"),
    ],
)
def test_in_every_telling(academy, line, told):
    academy.given("session start", "damage Ada --hp 3")
    for text in map(academy.text, [line, "history Ada --all", "recap --full", "recap --full --gm"]):
        assert told.lower() in text.lower()


def test_a_rest_tells_only_what_it_regained(academy):
    academy.do("damage Ada --hp 3")
    for text in map(academy.text, ["rest Ada --d4 4", "history Ada --all"]):
        assert "rested, and regained 3 hp" in text.lower()
        assert "0 KI" not in text


def test_the_log_and_a_correction_tell_it_too(academy):
    academy.do("damage Ada --hp 3")
    healing = academy.do("heal Ada --hp 99")
    assert "Ada was healed 3 HP.\n       As typed: was healed 99 HP" in academy.text("log --limit 1")
    assert "(was healed 3 HP)" in academy.text(f"amend {healing} --hp 2")
    assert "Ada was healed 3 HP" in academy.text(f"void {healing} --dry-run")
