"""Pages that are brought up to date entry by entry are those of a server that has only just started."""

from itertools import cycle
from random import Random

import pytest

from cli.server.chronicles import Chronicles
from projections.application.application import Application
from projections.application.requests.lobby import Player
from projections.views.careers import career
from tests.gm import EVEN
from tests.secrets.test_pairs import PUBLIC, SECRET

KIM = Player("Kim", reads_catalog=True)
CROWN = '[[academy.item]]\nname = "Crown"\nkind = "accessory"\nmodifiers.HP = 9\n'
RETELLING = [
    "undo",
    "void {entry} --cascade",
    "redate {entry} --on 0412-03-01",
    "amend {entry} --note Reworded{n}",
    "hide {who} | reveal {who}",
    "reveal Shade | hide Shade",
    "revise {who} --name '{who} Mark{n}'",
    "catalog load plain.toml | grant {who} Crown --equip | damage {who} --hp 3 | catalog load secret.toml",
    "rules set xp_per_level {n}00",
    "fight start --with {who} --foe Bat --value HP=1 --value AP=1 | fight hit bat 20 | undo | fight end",
]


class Site:
    def __init__(self, gm):
        self.app, self.chronicles = Application.at(gm.location), Chronicles(lambda page: (page, ""))

    def pages(self):
        outlook = self.app.lobby().outlook(KIM)
        pages = {name: self.chronicles.page(outlook, name) for name in self.chronicles.addresses(outlook)}
        return pages | dict(outlook.view.boards)


@pytest.mark.parametrize("seed", range(2))
def test_warm_pages_are_cold_ones(prepared, tmp_path, seed):
    cadets = (f"enroll {name} --squad scout {EVEN} --approve" for name in ("Ada", "Ben", "Shade --npc", "Moth --npc"))
    opening = "init --calendar in-world", "session start --on 0412-03-01", *cadets, "stash open Chest"
    gm, luck = prepared(tmp_path, *opening, "clock set 1888-03-01", "operation open Marsh --xp 50"), Random(seed)
    decks = cycle([cycle(luck.sample(each, len(each))) for each in (PUBLIC, RETELLING, PUBLIC, SECRET)])
    gm.file("plain.toml", CROWN)
    gm.file("secret.toml", f"{CROWN}secret = true")
    warm = Site(gm)
    for step in range(40):
        words = {"who": luck.choice(["Ada", "Ben"]), "n": luck.randint(1, 9), "far": "0412-11-01"}
        words |= {"soon": f"0412-03-{step // 2 + 2:02}", "entry": luck.randint(8, len(gm.rows()))}
        words |= {"day": "0412-03-01", "first": len(gm.rows()) + 1}
        lines = f"session start --on 0412-03-{step // 2:02}" if step % 5 == 4 else next(next(decks)).format(**words)
        for line in lines.split(" | "):
            gm.type(line.removeprefix("Kim: "))
            warm.app.lobby()
        assert warm.pages() == Site(gm).pages(), lines


@pytest.mark.parametrize(
    ("lines", "redone"),
    [
        ("session start --on 0412-03-09", "Cy"),
        ("clock pass 3", "Cy"),
        ("revise Ada --name Vera", "Vera"),
        ("amend 3 --name Vera", "Vera Ben"),
        ("amend 8 --name Fen", "Ben"),
    ],
)
def test_only_the_careers_that_a_change_reaches_are_worked_out_again(prepared, tmp_path, lines, redone):
    cadets = (f"enroll {name} --squad scout {EVEN} --approve" for name in ("Ada", "Ben", "Cy", "Dee"))
    past = "clock set 1888-03-01", "operation open Marsh", "give Ada Ben --credits 5", "deploy Ben --to Marsh"
    today = "effect add Cy Lit --mod STR=1 --days 2", "session end", "session start --on 0412-03-05"
    today += ("award --all --xp 5",)
    gm = prepared(tmp_path, "init --calendar in-world", "session start --on 0412-03-01", *cadets, *past, *today)
    warm = Site(gm)
    warm.pages()
    before = warm.app.lobby().view
    gm.do(lines)
    assert warm.pages() == Site(gm).pages()
    after = warm.app.lobby().view
    changed = [each for each in after.streams() if after.kept(career, each) is not before.kept(career, each)]
    assert [*map(after.name_of, changed)] == redone.split()
