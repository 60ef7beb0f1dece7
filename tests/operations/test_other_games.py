"""`--all` means one game, and says whom that leaves out."""

from tests.gm import PLAIN

LEFT_OUT = "Left out, of another game: Gar. For them: --game battle-values"


def test_players_of_another_game_are_named_once(academy):
    assert academy.json("award --all --xp 1")["notices"] == []
    academy.given(*(f"fighter add {who} {PLAIN}" for who in ("Gar", "Old", "Thug --npc")), "retire Old")
    assert academy.json("damage --all --hp 1")["notices"] == [LEFT_OUT]
    assert academy.text("run -", "award --all --xp 1\naward --all --xp 2").count("Left out") == 1
    assert LEFT_OUT in " ".join(academy.fails("award --all --gold 10").split())
    for line in ("award --all --xp 1 --game academy", "award --all Gar --xp 1"):
        assert academy.json(line)["notices"] == []
