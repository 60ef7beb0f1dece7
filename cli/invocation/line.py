"""A typed line while its meaning is worked out, with what the campaign says of its words."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise, takewhile

from cli.invocation.menu import GROUPS
from cli.invocation.shorthand import NUMBER
from cli.terminal.spelling import quoted
from ledger.errors import InputError
from projections.basics.names import by_words, match
from projections.engine.campaign import Campaign
from projections.engine.directory import Listing
from projections.engine.fights import open_fight
from projections.engine.game import Definition
from projections.engine.streams import foe_name

DATING = ("--on", "--date", "--session", "--before", "--replace")


class Line:
    def __init__(self, words: Sequence[str], opened: Callable[[], Campaign]) -> None:
        """The campaign is opened only if a question needs it."""
        self._opened, length = opened, 2 if words[0] in GROUPS else 1
        self.verb = " ".join(words[:length])
        # The bare words before the first option, and all from that option on.
        self.bare = list(takewhile(lambda word: not word.startswith("-") or NUMBER.fullmatch(word), words[length:]))
        self.options = list(words[length + len(self.bare) :])

    @property
    def words(self) -> list[str]:
        return [*self.verb.split(), *self.bare, *self.options]

    def has(self, *flags: str) -> bool:
        return any(word.lower().partition("=")[0] in flags for word in self.options)

    @property
    def has_all_bare_first(self) -> bool:
        """False if a word among the options could be an argument."""
        return all(word.startswith("-") or before.startswith("-") for before, word in pairwise(self.options))

    def in_doubt(self, question: str, *readings: Sequence[str]) -> InputError:
        """Each reading is a verb with its bare words. The options stay as typed."""
        lines = ([*verb.split(), *map(_pasteable, [*bare, *self.options])] for verb, *bare in readings)
        return InputError("\n  registrar ".join([f"{question} Type one of these:", *map(" ".join, lines)]))

    @cached_property
    def campaign(self) -> Campaign:
        return self._opened()

    def characters(self, word: str) -> list[Listing]:
        return self.campaign.directory.fitting(word)

    @cached_property
    def foes(self) -> list[str]:
        """The names of those in the GM's open fight."""
        fight = open_fight(self.campaign)
        return [name for stream in (fight.streams if fight else ()) if (name := foe_name(stream))]

    def unit_called(self, word: str) -> str | None:
        games = self.campaign.setting_history.latest.games
        units = [unit for game in games for unit in (*game.coins, *game.pools, *(each.name for each in game.counters))]
        return match(word, units) or match(f"{word}s", units)

    def in_catalog(self, text: str) -> list[Definition]:
        setting = self.campaign.setting_history.latest
        things = {each.name: each for game in setting.games for cls in game.tables for each in setting.all(cls)}
        return [things[name] for name in by_words(text, things)]


def _pasteable(word: str) -> str:
    return word if word.startswith("--") and " " not in word else quoted(word)
