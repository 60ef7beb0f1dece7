"""Which edited line of a notes file enrolls a character whom the file enrolled before."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.entry import Entry
from ledger.errors import InputError
from projections.application.notes.lines import Line, RunNotes
from projections.basics.advice import Input, unfilled
from projections.basics.names import key_of
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.commands import Void
from projections.mechanics.verbs import Revise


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
    """Pairs each newcomer with the former character of the same name. If that is unclear, it asks."""
    by_name, known = defaultdict[str, list[int]](list), dict[int, int]()
    for new, newcomer in newcomers.items():
        by_name[key_of(newcomer.name)].append(new)
    for old, former in formers.items():
        names = (former.name, campaign.directory.name_of(former.debut.stream) or "")
        namesakes = (new for name in names for new in by_name[key_of(name)] if new not in known)
        if same := [new for new in namesakes if newcomers[new].line.has_command_of(former.digest)]:
            known[same[0]] = old
    for former in (formers[old] for old in sorted(formers.keys() - known.values())):
        others = [
            each for new, each in newcomers.items() if new not in known and each.line.has_command_of(former.digest)
        ]
        if others and _has_history(campaign, former.debut):
            raise _unclear(former, others)
    return known


def _has_history(campaign: Campaign, debut: Entry) -> bool:
    return len(campaign.timeline(debut.stream).standing) > 1


def _unclear(former: Former, candidates: Sequence[Newcomer]) -> InputError:
    lines = listed((f"{each.name} on line {each.line.number}" for each in candidates), "or")
    return InputError(
        f"The file no longer has {former.name} (entry {former.debut.seq}), who has a history, and it is unclear "
        f"whether that is now {lines}. Nothing was recorded.\nIf so, give the new name first, with ",
        Revise(former.name, name=candidates[0].name if len(candidates) == 1 else unfilled("NAME")),
        ". If not, take the character out first, with ",
        Void([former.debut.seq], cascade=True),
        ". Then run the file again with ",
        Input(RunNotes, "redo"),
        ".",
    )
