"""A broken rule is a value that points at its entry."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.entry import Foldable
from ledger.errors import Words
from projections.basics.wording import in_units

# Waiving one of these would make the record meaningless.
UNWAIVABLE = frozenset({"not-enrolled", "name-taken", "level-sequence", "not-owned", "session-taken", "rule-conflict"})
UNWAIVABLE |= {"no-such-date", "clock-not-set", "operation-open", "operation-not-open", "no-objective", "fight-open"}


class Violation(NamedTuple):
    rule: str
    message: str
    way_out: Words | str = ()
    # How far the rule is broken, such as the amount that is short. A ruling excuses no more than this.
    size: int = 1
    # An effect or a move of the clock is never refused for causing it, nor is a correction of one.
    yields_to_effects: bool = False
    # No ruling can waive it, though its rule can be waived in other cases.
    is_firm: bool = False
    # Its message and way out are shown as they are, not as "Entry N would break", even if the entry is an old one.
    stands_alone: bool = False
    # The format that introduced the rule. Entries of earlier formats are exempt.
    since_format: int = 1
    # The later entry that causes it, such as a game's edition that drops a stat. Each cause needs its own ruling.
    cause: int | None = None

    @property
    def can_be_waived(self) -> bool:
        return not self.is_firm and self.rule not in UNWAIVABLE


Violations = Iterator[Violation]


class Finding(NamedTuple):
    entry: Foldable
    violation: Violation

    @property
    def pair(self) -> tuple[int, str]:
        """The entry and the rule. Findings are compared by this, and a ruling excuses it."""
        return self.entry.seq, self.violation.rule


class Objection(NamedTuple):
    violation: Violation
    # The entry that would break the rule, if it is already recorded.
    recorded: Foldable | None = None
    # The line or row of a file that it comes from.
    where: str = ""
    # What the recorded entry says.
    phrase: str = ""


class Refused(Exception):
    """The rules do not allow it."""

    def __init__(self, objections: Sequence[Objection], *, can_cascade: bool = False) -> None:
        super().__init__(" ".join(objection.violation.message for objection in objections))
        self.objections = objections
        self.can_cascade = can_cascade

    def at(self, where: str) -> "Refused":
        return Refused([each._replace(where=f"{where}: {each.where}".rstrip(": ")) for each in self.objections])


def shortage_of(unit: str) -> str:
    return f"not-enough-{unit.lower().replace(' ', '-').replace('_', '-')}"


def not_enough(name: str, unit: str, has: int, needs: int) -> Violations:
    if needs > has:
        yield Violation(
            shortage_of(unit),
            f"{name} has {in_units(has, unit)} and needs {needs:,}: {needs - has:,} short.",
            size=needs - has,
        )
