from tests.fights.conftest import bridge  # noqa: F401
from tests.gm import PLAIN
from tests.secrets.players import everything


def test_a_hidden_opponent_is_named_only_after_a_blow(bridge):  # noqa: F811
    bridge.given(
        f"fighter add Shade {PLAIN} --npc",
        "fighter card Shade Field --weapon Knife",
        "fight start --foe Goblin",
        "fight join --against Shade",
        *["fight pass"] * 7,
        "fight hit goblin 20 --by Shade",
    )
    assert "Shade" not in everything(bridge)
    assert "fought Shade and Goblin" in bridge.text("recap --gm")
    bridge.do("fight hit Osric 1 --by Shade")
    assert "fought Shade and Goblin" in bridge.text("recap")


def test_a_fight_against_none_but_the_hidden(bridge):  # noqa: F811
    bridge.given(f"fighter add Shade {PLAIN} --npc", "fight start --against Shade", "fight pass", "fight end")
    assert "fought an unseen foe for 1 round. It ended there." in bridge.text("recap")
