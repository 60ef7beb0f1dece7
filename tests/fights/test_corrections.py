import pytest

from tests.fights.conftest import hp, place, turn
from tests.gm import PLAIN


@pytest.fixture
def goblins(bridge):
    bridge.start = bridge.do("fight start Bridge --foe Goblin=3")
    return bridge


def test_undo_gives_a_whole_turn_back(goblins):
    goblins.do("fight pass")
    board = goblins.json("fight board")
    goblins.do("fight use Fireball goblin1 goblin2 --roll 12")
    assert goblins.text("undo").endswith("Osric's turn.\n")
    assert goblins.json("fight board") == board


def test_amending_a_turn_keeps_its_actor_its_other_dice_and_the_later_turns(goblins):
    goblins.do("fight pass")
    blast = goblins.do("fight use Fireball goblin1 goblin2 --roll 4 --d20 1 --d20 20")
    hit = goblins.do("fight hit Osric 15 2 --bonus 1")
    goblins.do(f"amend {blast + 1} --roll 6")
    goblins.do(f"amend {hit} --damage-roll 4")
    assert [hp(goblins, name) for name in ("Goblin 1", "Goblin 2", "Osric")] == [4, 1, 8]
    assert goblins.json("fight board")["turn"] == "Goblin 2"
    assert turn(goblins, f"fight hit Garrick --armor-roll 20 --replace {hit}") == "Goblin 2"
    assert [hp(goblins, name) for name in ("Osric", "Garrick")] == [13, 11]
    assert goblins.json("verify")["ok"]


def test_a_correction_is_refused_if_somebody_would_have_acted_while_down(goblins):
    miss = goblins.do("fight hit goblin1 2 8")
    goblins.given("fight pass", "fight hit Osric 15 1")
    assert goblins.refused(f"amend {miss} --d20 12") == {"down"}
    assert goblins.refused(f"damage Osric --hp 13 --before {miss}") == {"down"}


def test_a_voided_turn_is_due_again_and_later_effects_act_as_recorded(goblins):
    goblins.do("effect add Osric Stung --each-turn HP=-2")
    first = goblins.do("fight hit goblin1 2")
    second = goblins.do("fight pass")
    goblins.given("fight pass", f"amend {first} --d20 1")
    assert (turn(goblins, f"void {second}"), hp(goblins, "Osric")) == ("Osric", 11)


def test_what_an_effect_does_each_turn_follows_its_corrections(sluice):
    sluice.given('grant Mira "Nettle Dart"', "fight start --foe hound")
    dart = sluice.do("fight use dart Tobin --by Mira")
    sluice.given(*["fight pass"] * 8)
    assert (hp(sluice, "Tobin O'Hara"), hp(sluice, "Zoë Lund")) == (39, 31)
    sluice.do(f"fight use dart Zoë --by Mira --replace {dart}")
    assert (hp(sluice, "Tobin O'Hara"), hp(sluice, "Zoë Lund")) == (43, 27)
    assert "HP 27/31" in sluice.text("recap")
    sluice.do("undo")
    sluice.do(f"void {dart}")
    assert (hp(sluice, "Tobin O'Hara"), hp(sluice, "Zoë Lund")) == (43, 31)


def test_voiding_a_turn_leaves_the_next_one_its_effect(goblins):
    bleed, first = goblins.do("effect add Osric Bleed --each-turn HP=-3"), goblins.do("fight pass")
    goblins.given("fight pass", f"void {first}")
    assert hp(goblins, "Osric") == 10
    goblins.do(f"amend {bleed} --each-turn HP=-1")
    assert hp(goblins, "Osric") == 12


def test_a_late_change_of_speed_puts_no_meter_in_debt(sluice):
    sluice.do("fight start --foe hound")
    slow = sluice.do("effect add Tobin Slow --mod AP=-4")
    sluice.given(*["fight pass"] * 11)
    before = sluice.json("fight board")["round"]
    sluice.do("fight pass")
    assert turn(sluice, f"void {slow}") == "Tobin O'Hara"
    board = sluice.json("fight board")
    assert board["round"] >= before and all(0 <= each["order"]["meter"] < 110 for each in board["combatants"])
    assert turn(sluice, "fight pass") != "Tobin O'Hara"


def test_amending_the_start_keeps_the_foes_that_were_hurt(goblins):
    goblins.given("damage goblin2 --hp 3", f"amend {goblins.start} --foe Goblin=4")
    assert (hp(goblins, "Goblin 2"), hp(goblins, "Goblin 4"), goblins.json("fight board")["title"]) == (4, 7, "Bridge")
    assert goblins.refused(f"amend {goblins.start} --foe Goblin=1") == {"not-enrolled"}


def test_the_first_of_a_kind_keeps_its_name_and_wounds_as_their_number_changes(bridge):
    start = bridge.do("fight start --foe Goblin=2")
    join = bridge.do("fight join --foe Rat --value HP=5")
    bridge.given("damage goblin1 rat --hp 3", f"amend {start} --foe Goblin=1", f"amend {join} --foe Rat=2")
    foes = {each["name"]: each["current"]["HP"] for each in bridge.json("fight board")["combatants"][2:]}
    assert foes == {"Goblin 1": 4, "Rat": 2, "Rat 2": 5}
    assert "Rat is not in the fight" in bridge.type(f"amend {join} --foe Bat").err


def test_a_fight_moves_whole_with_its_start(goblins):
    goblins.given("fight hit goblin1 20 8", "fight use Parry", "award Osric --xp 1", "fight end --award")
    goblins.given("session start --on 2026-02-21")
    goblins.do(f"redate {goblins.start} --session 2")
    assert "fought" not in goblins.text("recap 1") and "One Goblin went down" in goblins.text("recap 2")
    assert goblins.numbers("Osric", "xp", "current.TP", options="--as-of session:1") == [1, 3]
    goblins.do("undo")
    assert "One Goblin went down" in goblins.text("recap 1")


def test_the_award_follows_the_fallen(goblins):
    hit, end = goblins.do("fight hit goblin1 20 8"), goblins.do("fight end --award")
    assert goblins.json(f"amend {hit} --d20 19")["notices"] == []
    assert goblins.json(f"amend {hit} --d20 1")["notices"] == [f"Worked out again: entry {end}."]
    assert goblins.numbers("Osric", "xp") == 0
    goblins.do("undo")
    assert goblins.numbers("Osric", "xp") == 12


@pytest.mark.parametrize(
    ("played", "correction"),
    [
        (["fight start --with Garrick --foe Goblin"], "amend {0} --with Garrick --with Osric"),
        (["fight start --foe Goblin", "fight leave Osric"], "void {1}"),
        (["fight start --with Garrick --foe Goblin"], "fight join Osric --before {2}"),
    ],
)
def test_the_end_takes_out_and_pays_whoever_is_in_the_fight(bridge, played, correction):
    seqs = [*map(bridge.do, [*played, "damage Goblin --hp 7", "fight end --award"])]
    assert [bridge.numbers(name, "xp") for name in ("Garrick", "Osric")] == [25, 0]
    bridge.do(correction.format(*seqs))
    assert [bridge.numbers(name, "xp") for name in ("Garrick", "Osric")] == [12, 12]
    bridge.do("fight start --foe Goblin")
    assert bridge.json("verify")["ok"]


def test_only_the_last_fight_can_be_opened_again(bridge):
    first, end = bridge.do("fight start --with Garrick --foe Goblin"), bridge.do("fight end")
    later = bridge.do("fight start --with Osric --foe Goblin")
    assert bridge.objections(f"void {end} --ruling Fiat") == [("fight-open", later)]
    assert f"entry {first} is still open when the fight of entry {later}" in bridge.fails(f"void {end}", code=1)
    voided = bridge.do(f"void {later}")
    assert turn(bridge, f"void {end}") == "Garrick"
    assert bridge.objections(f"void {voided}") == [("fight-open", later)]


def test_a_fight_that_is_put_in_before_the_open_one_leaves_that_open(bridge):
    start = bridge.do("fight start Bridge --with Garrick --foe Goblin")
    bridge.given(f"fight start --with Osric --foe Goblin --before {start}", f"fight end --before {start}")
    assert bridge.json("fight board")["title"] == "Bridge"


def test_an_npc_has_no_share_of_the_award(bridge):
    bridge.given(f"fighter add Ally {PLAIN} --npc", "fight start --with Osric --with Ally --foe Goblin")
    bridge.do("damage Goblin --hp 7")
    assert bridge.json("fight end --award")["notices"] == ["Not paid, as an NPC: Ally."]
    assert [bridge.numbers(name, "xp") for name in ("Osric", "Ally")] == [25, 0]


def test_a_forgotten_award_is_given_by_the_command_that_is_offered(goblins):
    end = goblins.do("fight end")
    assert f"registrar amend {end} --award" in goblins.fails("fight end --award")


def test_amending_a_join_a_leave_and_a_foe_s_damage(goblins):
    joined, hurt = goblins.do("fight join --foe Rat --value HP=3"), goblins.do("damage rat --hp 1")
    left = goblins.do("fight leave goblin1")
    goblins.given(f"amend {joined} --value HP=9", f"amend {hurt} --hp 2", f"fight leave goblin2 --replace {left}")
    assert [each["name"] for each in goblins.json("fight board")["combatants"]][2:] == ["Goblin 1", "Goblin 3", "Rat"]
    assert hp(goblins, "Rat") == 7


def test_a_whole_fight_is_voided_with_cascade(goblins):
    goblins.given("fight hit goblin1 20 8", "fight pass", "fight hit Osric 15 1", "fight end --award")
    assert "not-in-fight" in goblins.refused(f"void {goblins.start}")
    goblins.do(f"void {goblins.start} --cascade")
    assert goblins.numbers("Osric", "current.HP", "xp") == [13, 0]
    assert goblins.json("verify")["ok"]


def test_an_end_is_amended_and_undone_and_a_past_fight_is_corrected(goblins):
    hit = goblins.do("fight hit goblin1 20 8")
    goblins.do(f"amend {goblins.do('fight end')} --award")
    assert goblins.numbers("Osric", "xp") == 12
    goblins.given("fight start --foe Goblin")
    assert "struck Goblin 1 for 16" in goblins.colleague("Kim").text(f"amend {hit} --damage-roll 1")
    goblins.given("fight end")
    assert turn(goblins, "undo") == "Garrick"


def test_the_board_as_it_stood(goblins):
    goblins.do("fight hit goblin1 20 8")
    goblins.given("session start --on 2026-02-21", "fight pass", "damage goblin2 --hp 1", "fight end")
    assert goblins.json(f"fight board --known-at {goblins.start + 6}")["turn"] == "Garrick"
    for options in ("--as-of 2026-02-14", "--as-of session:1"):
        assert goblins.json(f"fight board {options}")["turn"] == "Osric"
        assert place(goblins, "Goblin 2", options)["current"] == {"HP": 7}
    after = goblins.json("fight board --as-of 2026-02-21")
    assert (after["turn"], after["ended"], len(after["combatants"])) == (None, True, 5)
    assert "no fight" in goblins.fails("fight board --as-of 2026-02-13")


def test_an_effect_that_is_put_in_before_a_turn_is_named_for_what_it_did_then(goblins):
    first = goblins.do("fight pass")
    goblins.do("fight pass")
    goblins.do(f"effect add Osric Bleed --each-turn HP=-3 --before {first}")
    goblins.do(f"effect add Osric Venom --each-turn HP=-1 --secret --before {first}")
    term = goblins.json("explain Osric current.HP")["terms"][-1]
    assert term["amount"] == -4 and term["label"].endswith("felt Bleed and Venom")


def test_the_board_and_the_roster_agree_when_an_effect_brings_down_somebody_who_is_then_healed(bridge):
    bridge.given("fight start --with Garrick --foe Rat --value HP=5", "effect add Garrick Poison --each-turn HP=-4")
    bridge.given("damage Garrick --hp 14", "fight pass", "fight pass", "heal Garrick --hp 12", "fight pass")
    assert (hp(bridge, "Garrick"), bridge.numbers("Garrick", "current.HP")) == (8, 8)
