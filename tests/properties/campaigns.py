"""A random campaign is a list of turns. One that fails is cut down to the turns that matter."""

import tempfile
from contextlib import chdir
from pathlib import Path
from random import Random

from tests.gm import GM
from tests.properties import comparisons, views
from tests.properties.model.calendar import DAYS
from tests.properties.plays import corrections, group_awards, notes_files, recording
from tests.properties.plays.luck import Luck
from tests.properties.table import AUTHORS, Table

# How often each comes up.
PLAYS = {
    recording.record: 32,
    group_awards.award_a_group: 4,
    group_awards.replace_shares: 2,
    group_awards.amend_shares: 2,
    recording.start_a_session: 3,
    recording.end_a_session: 1,
    corrections.void: 9,
    corrections.void_what_is_needed: 4,
    corrections.undo: 4,
    corrections.replace: 10,
    corrections.amend: 7,
    corrections.redate: 6,
    corrections.move_a_session: 3,
    notes_files.run: 3,
    notes_files.redo: 5,
}
TURNS = 50


class Campaigns:
    def __init__(self, game, folder, plays=PLAYS):
        self.game, self.plays = game, plays
        self.opened = GM(folder / "opened.db", folder)
        for name, text in game.files.items():
            self.opened.file(name, text)
        with chdir(folder):
            for line in game.opening:
                self.opened.colleague("Founder").text(line)

    def play(self, seed):
        """Returns what the campaign met, or fails with the fewest commands that it can find to show why."""
        turns = list(range(TURNS))
        table, failure = self._try(seed, turns)
        if not failure:
            return table.met
        for stride in (16, 8, 4, 2, 1, 1):
            for start in reversed(range(0, turns.index(table.turn) + 1, stride)):
                fewer = [turn for turn in turns[:start] + turns[start + stride :] if turn <= table.turn]
                if (shorter := self._try(seed, fewer))[1]:
                    turns, (table, failure) = fewer, shorter
        failure.add_note("\n".join([f"Seed {seed}, after the game's opening:", *table.transcript]))
        raise failure

    def _try(self, seed, turns):
        with tempfile.TemporaryDirectory(dir=self.opened.folder) as folder, chdir(folder):
            gm = self.opened.copy(Path(folder, "played.db"))
            table = Table(GM(gm.location, folder), self.game)
            try:
                self._take_turns(table, seed, turns)
                self._look_back(table, self.opened.copy(Path(folder, "right.db")))
            except Exception as failure:
                return table, failure
        return table, None

    def _take_turns(self, table, seed, turns):
        themes = self.game.themes
        kinds = themes[seed % len(themes)] * 2 + Random(seed).choice(themes)
        for turn in turns:
            luck = Luck(f"{seed} {turn}", table, kinds)
            table.begin_turn(turn, AUTHORS[luck.one_in(4)])
            (play,) = luck.choices(list(self.plays), list(self.plays.values()))
            if play(table, luck):
                table.met[play.__name__] += 1
            if turn % 10 == 9:
                views.all_agree(table.gm, [luck.choice(self.game.party)])
            if turn == TURNS - 1 - seed % 25:
                views.all_open(table.gm)

    def _look_back(self, table, fresh):
        for day in (*DAYS[:-1], DAYS[-1] + 1):
            comparisons.rosters(table.gm, table.book, day)
        comparisons.log(table.gm, table.book)
        comparisons.order_of_effect(table.gm, table.book)
        verdict = table.gm.json("verify")
        assert verdict["ok"] and not verdict.get("warnings"), verdict
        comparisons.campaign_typed_right(table.gm, table.book, fresh)
