def test_the_undoing_of_a_void_lists_the_entries_that_the_void_did(bridge):
    bridge.do("fight start --foe Goblin")
    hit = bridge.do("fight hit goblin 2")
    assert bridge.text(f"void {hit}").count("Voided entry") == bridge.text("undo").count("Undid entry") == 2


def test_a_foes_number_typed_apart_is_never_taken_for_a_die(bridge):
    bridge.do("fight start --foe Goblin=2")
    assert "struck Goblin 2 for 8 damage" in bridge.text("fight hit goblin 2 15 1")


def test_a_whole_fight_in_a_file_gives_no_line_for_a_foe_that_came_and_went(bridge):
    notes = bridge.file("fight.txt", "fight start --foe Goblin\nfight hit goblin 12 8\nfight end --award")
    lines = bridge.text(["run", notes]).splitlines()
    assert [line.split()[0].rstrip(",") for line in lines if line.startswith(("Garrick", "Goblin"))] == ["Garrick"]
