def test_the_undoing_of_a_void_lists_the_entries_that_the_void_did(bridge):
    bridge.do("fight start --foe Goblin")
    hit = bridge.do("fight hit goblin 2")
    assert bridge.text(f"void {hit}").count("Voided entry") == bridge.text("undo").count("Undid entry") == 2


def test_a_foes_number_typed_apart_is_never_taken_for_a_die(bridge):
    bridge.do("fight start --foe Goblin=2")
    for line in ("fight hit goblin 2 15", "fight hit goblin 2 15 4 9"):
        assert "with no space" in bridge.fails(line)
