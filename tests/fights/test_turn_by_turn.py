import re

from tests.gm import EXAMPLES
from tests.secrets.players import pages


def session_page(gm):
    (page,) = [page for name, page in pages(gm).items() if "Turn by turn" in page and name != "index.html"]
    return page


def turns_in(page):
    listed = page.partition("Turn by turn")[2].partition("</details>")[0]
    return [" ".join(re.sub("<[^>]*>", " ", each).split()) for each in re.findall("(?s)<li>(.*?)</li>", listed)]


def test_everyone_goes_down_right_after_the_blow_that_did_it(prepared, tmp_path):
    gm = prepared(tmp_path, "init", f"run {EXAMPLES / 'first-term.txt'}", f"run {EXAMPLES / 'ambush.txt'}")
    turns = turns_in(session_page(gm))
    story = " ".join(turns)
    assert story.count("went down") == 3
    assert "Ash Hound 2 hit Zoë Lund for 26 damage. Zoë Lund went down." in story
    assert "for 7 damage and hit Ash Hound 2 with Riptide for 3 damage. Ash Hound 1 went down." in story
    assert "Mira Voss hit Ash Hound 2 with Marsh Longbow for 11 damage. Ash Hound 2 went down." in story


def test_a_noted_turn_is_told_once_and_a_foe_felled_by_hand_goes_down(bridge):
    bridge.given("fight start --foe Goblin=2", "fight hit goblin1 20 8 --note Ouch", "damage goblin2 --hp 99")
    page = session_page(bridge)
    assert turns_in(page) == [
        "Round 1",
        "Garrick struck Goblin 1 for 30 damage. Ouch",
        "Goblin 1 went down.",
        "Goblin 2 went down.",
    ]
    assert page.count("for 30 damage") == 1
