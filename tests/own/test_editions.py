from tests.own.conftest import GAMES, LANTERNFALL, loading


def test_all_finds_the_party_on_a_day_before_the_latest_edition(stair):
    stair.do(loading(stair, "price = 10", "price = 11", "--on 2026-04-01"))
    entries = stair.json("award --all --gold 1 --on 2026-03-08")["entries"]
    assert [entry["character"].split()[0] for entry in entries] == ["Ottoline", "Pike"]


def test_each_edition_that_takes_a_stat_away_needs_its_own_ruling(gm):
    stats = ["Luck = [1, 6]\nLore = [1, 6]", "Lore = [1, 6]", ""]
    first, second, third = (
        gm.file(f"{number}.toml", LANTERNFALL.replace("[stats]", f"[stats]\n{more}"))
        for number, more in enumerate(stats)
    )
    scores = "--set Might=9 --set Grace=9 --set Wits=9 --set Luck=3 --set Lore=3"
    gm.given(f"game load {first}", f"character add Wren {scores} --on 2026-03-01")
    gm.do(f"game load {second} --on 2026-03-02 --ruling 'No more luck'")
    assert gm.refused(f"game load {third} --on 2026-03-03") == {"not-in-game"}
    gm.do(f"game load {third} --on 2026-03-03 --ruling 'No more lore'")
    assert gm.json("verify")["ok"]


def test_what_format_2_let_through_still_passes(prepared, tmp_path):
    """Wren levelled up under a false rule, and two editions took a stat away on one ruling's excuse."""
    gm = prepared(tmp_path, f"restore {GAMES / 'format_2_rules.jsonl'}")
    assert gm.json("verify")["ok"]
    gm.do("award Wren --xp 1 --on 2026-03-01")
    assert gm.numbers("Wren", "level") == 3
    assert gm.refused("level-up Wren") == {"afield"}
