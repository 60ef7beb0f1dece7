"""Random campaigns in which days pass, effects run out, notes are written and stashes trade."""

from collections import Counter
from dataclasses import dataclass
from math import inf

from tests.gm import GM
from tests.properties.campaigns import Campaigns
from tests.properties.games import BOTH_RULEBOOKS
from tests.properties.kinds.act import Act
from tests.properties.kinds.attacks import Attack
from tests.properties.kinds.belongings import Buy, Gift, Sell
from tests.properties.kinds.counters import Award
from tests.properties.model.world import Sheet
from tests.properties.test_random_campaigns import SEEDS


@dataclass(frozen=True)
class BlessForDays(Act):
    who: str
    bonus: int
    days: int
    command, amendable = "effect add", ("bonus", "days")

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.party), luck.choice([-6, -1, 2, 5]), luck.choice([1, 3, 6]))

    def arguments(self):
        return self.who, "Blessed"

    def options(self):
        return {"mod": f"STR={self.bonus}", "days": self.days}

    def play(self, world):
        world[self.who].blessing, world[self.who].days_left = (self.bonus, inf), self.days


@dataclass(frozen=True)
class DaysPass(Act):
    days: int
    command, parties = "clock pass", (None,)

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice([1, 1, 2, 4]))

    def arguments(self):
        return (self.days,)

    def play(self, world):
        for sheet in world.sheets.values():
            sheet.days_left = getattr(sheet, "days_left", inf) - self.days
            if sheet.days_left <= 0:
                sheet.blessing = 0, 0


@dataclass(frozen=True)
class Note(Act):
    text: str
    about: str
    command, parties, amendable = "note", (None,), ("about",)

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(["Rain", "Fog", "Sun"]), luck.choice(game.party))

    def arguments(self):
        return (self.text,)

    def options(self):
        return {"about": self.about}

    def play(self, world):
        return ()


class Stash(Sheet):
    def shown(self, day):
        return self.counters


# With two, neither keeps the remainder of a split, which the model does not follow.
STASHES = ["Chest", "Cellar"]


def with_stashes(kind):
    class WithStashes(kind):
        @classmethod
        def draw(cls, luck, game):
            return super().draw(luck, game._replace(party=[game.party[0], *STASHES]))

    return WithStashes


STORY = BOTH_RULEBOOKS._replace(
    opening=(
        *BOTH_RULEBOOKS.opening,
        "clock set 1888-02-27 --on 2026-01-01",
        *(f"stash open {name} --on 2026-01-01" for name in STASHES),
    ),
    starting_sheets=lambda: [*BOTH_RULEBOOKS.starting_sheets(), *(Stash(name, {"credits": 0}) for name in STASHES)],
    themes=[
        [BlessForDays, BlessForDays, DaysPass, DaysPass, Attack, Award, Note],
        [*map(with_stashes, (Gift, Gift, Buy, Sell))],
    ],
)


def test_days_notes_and_stashes(tmp_path, monkeypatch):
    def with_its_stashes(gm, options=""):
        return [sheet for sheets in gm.json(f"roster {options}").values() for sheet in sheets]

    monkeypatch.setattr(GM, "roster", with_its_stashes)
    met = sum(map(Campaigns(STORY, tmp_path).play, SEEDS[: len(SEEDS) // 6]), Counter())
    assert met.keys() >= {
        "effect add",
        "clock pass",
        "note",
        "give",
        "buy",
        "void",
        "replace",
        "amend",
        "redate",
        "redo",
    }
