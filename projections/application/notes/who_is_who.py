"""Which edited line of a notes file enrolls a character whom the file enrolled before."""

from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from ledger.entry import Entry
from ledger.errors import InputError
from projections.application.notes.lines import Line, RunNotes, digest_of
from projections.basics.advice import Input, unfilled
from projections.basics.names import key_of, words_of
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.commands import Void
from projections.mechanics.verbs import Revise

# Names that are this much alike are taken for a slip and its mending.
LIKE_NAMES = 0.6


class Former(NamedTuple):
    debut: Entry
    digest: str

    @property
    def name(self) -> str:
        return self.debut.event.name_given() or ""


class Newcomer(NamedTuple):
    line: Line
    name: str


def identify(campaign: Campaign, formers: Mapping[int, Former], newcomers: Mapping[int, Newcomer]) -> dict[int, int]:
    """For each newcomer who is a former character, that one's key. A history is never handed on by a guess."""
    formers, newcomers, known = dict(formers), dict(newcomers), dict[int, int]()
    by_name = {key_of(each.name): key for key, each in newcomers.items()}
    for old, former in list(formers.items()):
        for name in (former.name, campaign.directory.name_of(former.debut.stream) or ""):
            new = by_name.get(key_of(name), -1)
            if old in formers and new in newcomers and newcomers[new].line.has_command_of(former.digest):
                known[new] = old
                del formers[old], newcomers[new]
    signs = {
        (old, new): _signs(former, newcomer)
        for old, former in formers.items()
        for new, newcomer in newcomers.items()
        if newcomer.line.has_command_of(former.digest)
    }
    while clear := next((pair for pair, own in signs.items() if own and _is_best(pair, signs)), None):
        known[clear[1]] = clear[0]
        signs = {pair: own for pair, own in signs.items() if pair[0] != clear[0] and pair[1] != clear[1]}
    for old, _ in signs:
        if _has_history(campaign, formers[old].debut):
            raise _unclear(formers[old], (newcomers[new] for other, new in signs if other == old))
    return known


def _signs(former: Former, newcomer: Newcomer) -> set[str]:
    old, new = set(words_of(former.name)), set(words_of(newcomer.name))
    likeness = SequenceMatcher(None, key_of(former.name), key_of(newcomer.name)).ratio()
    renamed_back = tuple(former.name if word == newcomer.name else word for word in newcomer.line.words)
    signs = {
        "a like name": likeness >= LIKE_NAMES or old <= new or new <= old,
        "only the name differs": digest_of(renamed_back) == former.digest,
    }
    return {sign for sign, holds in signs.items() if holds}


def _is_best(pair: tuple[int, int], signs: Mapping[tuple[int, int], set[str]]) -> bool:
    rivals = (other for other in signs if other != pair and (other[0] == pair[0] or other[1] == pair[1]))
    return all(signs[rival] < signs[pair] for rival in rivals)


def _has_history(campaign: Campaign, debut: Entry) -> bool:
    return len(campaign.timeline(debut.stream).standing) > 1


def _unclear(former: Former, candidates: Iterable[Newcomer]) -> InputError:
    lines = listed((f"{each.name} on line {each.line.number}" for each in candidates), "or")
    return InputError(
        f"The file no longer has {former.name} (entry {former.debut.seq}), who has a history, and it is unclear "
        f"whether that is now {lines}. Nothing was recorded.\nIf so, give the new name first, with ",
        Revise(former.name, name=unfilled("NAME")),
        ". If not, take the character out first, with ",
        Void([former.debut.seq], cascade=True),
        ". Then run the file again with ",
        Input(RunNotes, "redo"),
        ".",
    )
