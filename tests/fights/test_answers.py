def test_the_undoing_of_a_void_lists_the_entries_that_the_void_did(bridge):
    bridge.do("fight start --foe Goblin")
    hit = bridge.do("fight hit goblin 2")
    assert bridge.text(f"void {hit}").count("Voided entry") == bridge.text("undo").count("Undid entry") == 2
