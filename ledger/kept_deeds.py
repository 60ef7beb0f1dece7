"""Deeds that are kept between the commands of one transaction."""

from collections.abc import Collection

from ledger.deeds import Deeds
from ledger.entry import Entry
from ledger.log import Log
from ledger.timeline import is_remark

# A deed of fewer versions is quickly read again.
MANY_VERSIONS = 10


class KeptDeeds:
    """A file may replace one entry a thousand times. Each line must not read all the versions before it."""

    def __init__(self, log: Log) -> None:
        self._log = log
        # By the entry that they were read for.
        self._kept: dict[int, Deeds] = {}

    def of(self, seqs: Collection[int]) -> Deeds:
        if len(seqs) != 1:
            return Deeds(self._log.related(seqs))
        (seq,) = seqs
        for asked, deeds in self._kept.items():
            if deeds.timeline.get(seq) and deeds.deed(seq) is deeds.deed(asked):
                return deeds
        deeds = Deeds(self._log.related(seqs))
        if len(deeds.deed(seq).versions) >= MANY_VERSIONS:
            self._kept[seq] = deeds
        return deeds

    def extended(self, log: Log, entries: list[Entry]) -> "KeptDeeds":
        """Those that the entries correct in any other way than by a next version are forgotten."""
        later = KeptDeeds(log)
        for asked, deeds in self._kept.items():
            are_aimed_here = [deeds.timeline.concerns(entry.target) for entry in entries if entry.target]
            if not any(are_aimed_here):
                later._kept[asked] = deeds
            elif all(are_aimed_here) and entries[0].command == entries[-1].command and not any(map(is_remark, entries)):
                later._kept[asked] = deeds.with_versions(entries)
        return later
