from tests.own.conftest import loading


def test_all_finds_the_party_on_a_day_before_the_latest_edition(stair):
    stair.do(loading(stair, "price = 10", "price = 11", "--on 2026-04-01"))
    entries = stair.json("award --all --gold 1 --on 2026-03-08")["entries"]
    assert [entry["character"].split()[0] for entry in entries] == ["Ottoline", "Pike"]
