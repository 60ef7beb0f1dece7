"""What a GM types before reading any help."""

from tests.gm import EVEN, PLAIN


def test_two_stats_with_a_comma(academy):
    academy.given("award Ada --xp 1000", "level-up Ada --train STR,con")
    assert academy.numbers("Ada", "STR", "CON", "class_credits") == [13, 13, 0]


def test_one_word_of_an_item_or_a_site(academy):
    academy.given(
        'site approve "Reedwatch Post"', "buy Ada sabre --equip", "grant Ada charm", "arrive Ada --at reedwatch"
    )
    academy.given('grant Ben "Old Sabre"', "grant Ben Charm --unlisted", "drop Ben sabre")
    ada = academy.sheet("Ada")
    assert ([each["item"] for each in ada["inventory"]], ada["site"]) == (
        ["Training Sabre", "Ox Charm"],
        "Reedwatch Post",
    )
    assert [each["item"] for each in academy.sheet("Ben")["inventory"]] == ["Charm"]
    assert 'could be "Training Sabre" or "Old Sabre"' in academy.fails("buy Ben sabre")


def test_damage_with_a_bare_number_answers_with_the_command(academy):
    assert "registrar damage Ada Ben --hp 5" in academy.fails("damage Ada Ben 5")
    assert "registrar heal --all --hp 5" in academy.fails("heal --all 5")


def test_a_wrong_field_suggests_a_few(academy):
    assert "defense.physical" in academy.fails("explain Ada physical")
    for field in ("attack", "zzz"):
        assert 0 < academy.fails(f"explain Ada {field}").count(",") < 6


def test_a_gift_of_gear_may_be_worn_at_once_and_is_known_in_any_word_order(academy):
    academy.catalog('academy.item = [{ name = "Charm of Oxen", kind = "accessory", modifiers = { STR = 3 } }]')
    granted = academy.do('grant Ada "Oxen Charm" --equip')
    academy.do(f"amend {granted} --quantity 2")
    assert academy.sheet("Ada")["inventory"] == [{"item": "Charm of Oxen", "quantity": 2, "equipped": True}]


def test_a_plus_sign_never_sets_a_score(gm):
    gm.do(f"fighter add Gar {PLAIN}")
    assert "cannot add to it" in gm.fails("revise Gar --ps +2")


def test_a_fighters_standing_has_xp_and_gold(gm):
    gm.given("session start", f"fighter add Gar {PLAIN}", "award Gar --xp 150 --gold 4", "heal Gar --hp 1")
    assert "150 XP, 4 gold" in gm.text("roster")
    assert "had nothing to heal" in gm.text("recap")


def test_a_game_of_ones_own_is_worded_right(gm):
    game = gm.file("g.toml", 'name = "Fen"\nnoun = "adventurer"\ncounters = { gold = 0 }')
    gm.given("session start", f"game load {game}", "character add Pip")
    assert "Pip, an adventurer" in gm.fails("award Pip --gp 5")
    assert "Pip is an adventurer" in gm.fails("rest Pip")
    assert "loaded" not in gm.text("recap")


def test_a_long_answer_says_each_thing_once(academy):
    academy.given(*(f"enroll {name} --squad sage {EVEN} --approve" for name in ("Cy", "Di", "Ed", "Flo")))
    academy.given("operation open Marsh --xp 100 --credits 5", "deploy --all --to Marsh", "award Cy --xp 1")
    lines = academy.text("operation close Marsh --at Academy").splitlines()
    assert [line.partition("  ")[2] for line in lines[1:-1]] == [
        "Each of Ada, Ben, Cy, Di, Ed and Flo gained 100 XP and 5 Credits.",
        "Each of Ada, Ben, Cy, Di, Ed and Flo arrived at Mantodean Academy.",
        "XP 0 → 100",
        "XP 1 → 101",
        "Credits 1,000 → 1,005  back from Marsh  at Mantodean Academy",
    ]


def test_equipping_swaps_as_one_deed_and_a_ruling_wears_both(academy):
    def worn():
        return [each["item"] for each in academy.sheet("Ada")["inventory"] if each["equipped"]]

    academy.given("grant Ada sabre --equip", "grant Ada rod")
    swap = academy.do("equip Ada rod")
    assert worn() == ["Ember Rod"]
    academy.do(f"equip Ada rod --note Again --replace {swap}")
    assert worn() == ["Ember Rod"]
    academy.given("void " + str(academy.log()[-1]["seq"]), f"void {swap + 1}")
    assert worn() == ["Training Sabre"]
    academy.do("equip Ada rod --ruling 'Four arms'")
    assert worn() == ["Training Sabre", "Ember Rod"]


def test_the_roster_says_who_has_an_item(academy):
    academy.given(f"enroll Shade --squad sage {EVEN} --npc", "grant Shade charm", "grant Ben charm --quantity 2")
    rows = [line.split() for line in academy.text("roster --has charm").splitlines()[1:]]
    assert rows == [["Ben", "Ox", "Charm", "2"], ["Shade", "Ox", "Charm", "1"]]
    assert [each["name"] for each in academy.roster("--has charm --players")] == ["Ben"]
    assert academy.text("roster --has sabre") == 'Nobody has "sabre".\n'
