import pytest

from tests.gm import EVEN, PLAIN
from tests.secrets.players import everything, pages


@pytest.fixture
def night(academy):
    academy.do("session start --on 2026-02-01")
    return academy


def standing(gm, name="Ada"):
    return next(line for line in gm.text("recap").splitlines() if line.startswith(f"- **{name}**:"))


@pytest.mark.parametrize("debut", [f"enroll Keeper --squad sage {EVEN} --bio Drowned", f"fighter add Keeper {PLAIN}"])
def test_a_corrected_npc_is_still_one(night, debut):
    first = night.do(f"{debut} --npc --note Traitor")
    night.do(f"{debut} --replace {first}")
    assert night.sheet("Keeper")["npc"]
    assert [word for word in ("Keeper", "Drowned", "Traitor") if word in everything(night)] == []


@pytest.mark.parametrize("again", ["", "--replace {}"])
def test_a_renewed_or_replaced_secret_effect_is_still_secret(night, again):
    first = night.do("effect add Ada Cursed --mod STR=-3 --secret")
    night.do(f"effect add Ada Cursed --mod STR=-4 {again.format(first)}")
    assert [(each["modifiers"], each["secret"]) for each in night.sheet("Ada")["effects"]] == [({"STR": -4}, True)]
    assert "Cursed" not in everything(night)


def test_renewing_keeps_the_modifiers_unless_new_ones_are_given(night):
    night.given("effect add Ada Blessed --mod STR=2 --until 2026-02-02", "effect add Ada blessed --until 2026-02-09")
    assert night.numbers("Ada", "STR", options="--as-of 2026-02-09") == 14
    night.do("effect add Ada Blessed --mod CON=1")
    assert night.numbers("Ada", "STR", "CON") == [12, 13]


def test_a_site_that_only_an_npc_has_reached(night):
    night.given(
        f"enroll Keeper --squad sage {EVEN} --npc --approve", "arrive Keeper --at Lair --kind other --note Skulking"
    )
    night.given("site close Lair", "award Ada --xp 1")
    assert [word for word in ("Lair", "Skulking") if word in everything(night)] == []
    assert "Skulking" in night.text("recap --gm")
    night.do("undo")
    night.given("award Ada --xp 1000", "arrive Ada --at Lair")
    assert "arrived at Lair" in night.text("recap")
    assert "at a training site" not in everything(night)
    assert "Skulking" not in everything(night)


def test_players_see_what_they_knew_of_a_secretly_renewed_effect_and_see_it_end(night):
    night.given("effect add Ada Blessed --mod STR=2", "effect add Ada Blessed --mod STR=7 --secret --until 2026-02-05")
    (during,) = (page for name, page in pages(night, "--as-of 2026-02-05").items() if "ada" in name)
    assert "STR +2" in during
    assert [word for word in ("STR +7", "2026-02-05", "ost the effect") if word in during] == []
    night.given("session start --on 2026-02-08", "award Ada --xp 1")
    assert "ost the effect Blessed" in everything(night)
    assert "Blessed" not in night.text("recap")


def test_a_revealed_npc_shows_from_then_on(night):
    night.given(
        f"enroll Keeper --squad sage {EVEN} --npc --approve --note Traitor",
        "award Keeper --xp 777 --note Bribed",
        "effect add Keeper Possessed --secret",
        "revise Keeper --name Ferryman",
        "reveal Ferryman",
        "award Ferryman --xp 5 --note Rowed",
    )
    seen = everything(night)
    assert "782 XP" in standing(night, "Ferryman")
    assert "Rowed" in seen
    assert [word for word in ("Traitor", "Bribed", "Possessed", "Keeper", "ained 777") if word in seen] == []
    assert len(night.json("award --all --xp 1")["entries"]) == 2
    night.do("hide Ferryman")
    assert "Ferryman" not in everything(night)
    night.do("reveal Ferryman --as-player")
    assert len(night.json("award --all --xp 1")["entries"]) == 3


def test_hiding_the_wrong_character_is_put_right_by_replacing_it(academy):
    academy.do(f"hide Ben --replace {academy.do('hide Ada')}")
    assert [page.split("-")[-1] for page in academy.json("publish site")["written"] if "cadet" in page] == ["ada.html"]


def test_an_effect_is_revealed_and_hidden(night):
    night.given("effect add Ada Cursed --mod HP=-10 --secret --note Hexed", "reveal Ada cursed")
    assert "HP 22/22" in standing(night)
    assert "Hexed" not in everything(night)
    assert "no secret" in night.fails("reveal Ada Cursed")
    night.given("effect add Ada Blessed --mod HP=3", "hide Ada Blessed", "hide Ada Cursed")
    assert [word for word in ("Cursed", "Blessed") if word in everything(night)] == []
    assert "already secret" in night.fails("hide Ada Cursed")
    assert night.json("verify")["ok"]


@pytest.mark.parametrize(
    ("bonus", "damage", "during", "gm_during", "after"),
    [(10, 35, 1, 7, 0), (-10, 30, 0, 0, 10), (-10, 5, 27, 17, 27), (10, 42, 0, 0, 0), (10, 4, 28, 38, 28)],
)
def test_pools_under_a_secret_effect(night, bonus, damage, during, gm_during, after):
    night.given(f"effect add Ada Odd --mod HP={bonus} --secret", f"damage Ada --hp {damage}")
    assert night.numbers("Ada", "current.HP") == gm_during
    assert f"HP {during}/32" in standing(night)
    night.do("effect end Ada Odd")
    assert night.numbers("Ada", "current.HP") == after
    assert f"HP {after}/32" in standing(night)


def test_a_session_s_notes_are_told(academy):
    academy.given("session start --note Talked --gm-note Stalled", "session end --note Parted")
    seen, private = everything(academy), academy.text("recap --gm")
    assert [word for word in ("Talked", "Parted", "Stalled", "Nothing was recorded") if word in seen] == [
        "Talked",
        "Parted",
    ]
    assert "Talked" in pages(academy)["session-1.html"]
    assert "Stalled" in private
