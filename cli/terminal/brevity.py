"""What a command did, in as few lines as its answer needs to stay on a small screen."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cli.terminal.output import bold, wrapped, wrapped_between
from projections.basics.wording import listed

# With the notices, the prompt and a fight's board, that fills 24 rows.
MOST_LINES = 8
SCREEN = 20
WIDTH = 79


class Said(NamedTuple):
    """One entry, or a run of them that say the same of several characters."""

    seqs: Sequence[int]
    version: int
    names: Sequence[str]
    # What follows the name, or the whole sentence where it has none.
    rest: str
    working: str | None
    # It is the taker's side of the blow or the gift that was just told.
    is_echo: bool

    @property
    def lead(self) -> str:
        first, last = self.seqs[0], self.seqs[-1]
        numbers = f"{first}–{last}" if 1 < len(self.seqs) == last - first + 1 else f"{first}{'…' * (last > first)}"
        return f"{numbers:>4}  "

    @property
    def sentence(self) -> str:
        return f"{'Each of ' if self.names[1:] else ''}{listed(by_number(self.names))}{self.rest}"


# By character, the changes to their sheet.
News = Mapping[str, Sequence[str]]


def by_number(names: Iterable[str]) -> Iterator[str]:
    """Goblin 1, 2, 3"""
    for kind, own in groupby(names, lambda name: re.sub(r"(?<= )[0-9]+$", "", name)):
        first, *rest = own
        yield from [first, *(name.removeprefix(kind) or name for name in rest)]


def briefly(said: Sequence[Said], news: News) -> tuple[list[str], list[str]]:
    """The lines on the entries and those on the sheets: in full, or else with each thing once, or else with no dice."""
    once = [each for each in said if not each.is_echo]
    bare = [each._replace(working=None) for each in once]
    in_full = _entry_lines(said), _news_lines(news)
    shorter = _entry_lines(_merged(once)), _news_lines(_shared(news))
    without_dice = _side_by_side(_merged(bare), news)
    fits = ((in_full, MOST_LINES), (shorter, MOST_LINES), (without_dice, SCREEN))
    # One that scrolls in any form may as well keep its dice.
    return next((form for form, most in fits if sum(map(len, form)) <= most), shorter)


def _entry_lines(said: Sequence[Said]) -> list[str]:
    return [
        line
        for each in said
        for line in [*wrapped(each.sentence, each.lead), *(wrapped(each.working, "      ") if each.working else ())]
    ]


def _news_lines(news: News) -> list[str]:
    lines = []
    for whose, phrases in news.items():
        first, *rest = wrapped_between([whose, *phrases], "  ", rest="  ")
        lines += [first.replace(whose, bold(whose), 1), *rest]
    return lines


def _merged(said: Sequence[Said]) -> list[Said]:
    """Entries that say the same of several characters, if they follow each other or are parts of one deed."""
    merged: list[Said] = []
    for each in said:
        alike = (
            index
            for index, earlier in enumerate(merged)
            if (earlier.rest, earlier.working) == (each.rest, each.working)
            and (earlier is merged[-1] or earlier.version == each.version)
            and not set(each.names) <= set(earlier.names)
        )
        if (index := next(alike, None)) is None:
            merged.append(each)
        else:
            earlier = merged[index]
            merged[index] = earlier._replace(seqs=[*earlier.seqs, *each.seqs], names=[*earlier.names, *each.names])
    return merged


def _shared(news: News) -> News:
    """What is true of all is said of them all, and those with the same news share a line."""
    times = Counter(phrase for phrases in news.values() for phrase in set(phrases))
    common = [phrase for phrase in next(iter(news.values()), ()) if times[phrase] == len(news) > 2]
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, phrases in news.items():
        alike.setdefault(tuple(phrase for phrase in phrases if phrase not in common), []).append(name)
    if len(alike) == 1:
        return {", ".join(by_number(news)): next(iter(news.values()))}
    own = {", ".join(by_number(names)): phrases for phrases, names in alike.items() if phrases}
    return own | ({f"All {len(news)}": tuple(common)} if common else {})


def _side_by_side(said: Sequence[Said], news: News) -> tuple[list[str], list[str]]:
    """A character's news follows the one sentence about them, where both fit on a line."""
    times, left, lines = Counter(name for each in said for name in each.names), dict(news), []
    for each in said:
        name = each.names[0] if len(each.names) == 1 else ""
        line = "  ".join([each.lead + each.sentence, *left.get(name, ())])
        if times[name] == 1 and name in left and len(line) <= WIDTH:
            del left[name]
            lines.append(line)
        else:
            lines += _entry_lines([each])
    return lines, _news_lines(_shared(left))
