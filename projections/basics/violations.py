"""A broken rule is a value that points at its entry."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.entry import AnyEntry
from ledger.errors import Words
from projections.basics.wording import in_units

# Waiving one of these would make the record meaningless.
UNWAIVABLE = frozenset({"not-enrolled", "name-taken", "level-sequence", "not-owned", "session-taken", "rule-conflict"})
UNWAIVABLE |= {"no-such-date", "clock-not-set", "operation-open", "operation-not-open", "no-objective", "fight-open"}


class Violation(NamedTuple):
    rule: str
    message: str
    way_out: Words | str = ()
    # By how much, for a rule that can be broken by more or by less. A ruling excuses no more than this.
    size: int = 1
    # No effect or move of the clock is refused for it, and no correction of one.
    yields_to_effects: bool = False
    # Its rule can be waived elsewhere, but not for this entry as it stands.
    is_firm: bool = False
    # Its entry is only where the matter began, so the message and the way out hold even if that is long recorded.
    stands_alone: bool = False
    # The stored format that brought the rule. It does not bind an entry of an earlier one.
    since_format: int = 1
    # The later entry that takes away what this one brought. Each such loss needs a ruling of its own.
    cause: int | None = None

    @property
    def can_be_waived(self) -> bool:
        return not self.is_firm and self.rule not in UNWAIVABLE


Violations = Iterator[Violation]


class Finding(NamedTuple):
    entry: AnyEntry
    violation: Violation

    @property
    def pair(self) -> tuple[int, str]:
        """What findings are compared by, and what a ruling excuses."""
        return self.entry.seq, self.violation.rule


class Objection(NamedTuple):
    violation: Violation
    # The entry that would break the rule, if it is already recorded.
    recorded: AnyEntry | None = None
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
