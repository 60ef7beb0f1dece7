import re

import pytest

from tests.gm import EXAMPLES


@pytest.mark.parametrize("old", ["Mira Voss", "Garrick Thorne", "Pike"])
def test_a_rename_gives_both_names_in_every_game(demo, old):
    demo.do(f"game load {EXAMPLES / 'lanternfall.toml'}")
    demo.given("session start", "character add Pike --set Might=9 --set Grace=9 --set Wits=9")
    assert f"{old} took the name Wren." in demo.text(f"revise '{old}' --name Wren")
    assert "Wren took the name Lark, and revised player" in demo.text("revise Wren --name Lark --player Jo")
    assert re.search(rf"\*\*{old}\*\* (joined and )?took the name Wren.", demo.text("recap"))
