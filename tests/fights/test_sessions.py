def test_a_session_s_end_and_start_mention_a_fight_that_is_still_open(bridge):
    bridge.given("fight start --foe Goblin", "fight hit goblin 20 8")
    assert bridge.json("session end")["notices"][0].endswith("registrar fight end --award --session 1")
    assert bridge.json("session start --on 2026-02-21")["notices"][0].endswith("--session 1")
    bridge.do("fight end --award --session 1")
    assert "The party gained 12 XP each" in bridge.text("recap 1")
