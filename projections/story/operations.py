"""Operations as the log has them: each with its objectives and its reward, open or closed."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, cast

from attrs import frozen

from ledger.entry import Entry
from ledger.errors import InputError
from ledger.events import EMPTY
from ledger.events.campaign import OPERATION_STREAM
from ledger.events.story import ObjectiveMarked, OperationClosed, OperationOpened
from ledger.timeline import original_of
from projections.basics.advice import Command, Help, Page, see
from projections.basics.names import key_of, match, pick, words_of
from projections.basics.violations import Finding, Violation, Violations
from projections.engine.campaign import Campaign
from projections.engine.references import References
from projections.engine.renaming import OperationNames, number_of
from projections.mechanics.amounts import Amounts


class Outcome(StrEnum):
    OPEN = "open"
    DONE = "done"
    FAILED = "failed"


@frozen
class OpenOperation(Command):
    name: str
    objectives: Sequence[str] = ()
    reward: Amounts = EMPTY


@frozen
class MarkObjective(Command):
    operation: str
    # Or else words of the objective.
    number: int | str
    outcome: Outcome


@frozen
class CloseOperation(Command):
    operation: str
    site: str | None = None
    failed: bool = False
    # Of a site that is new.
    kind: str | None = None
    # What each of its party gains besides its reward. It is recorded as an award of its own.
    amounts: Amounts = EMPTY


class Objective(NamedTuple):
    number: int
    text: str
    status: Outcome = Outcome.OPEN


class Operation(NamedTuple):
    name: str
    objectives: tuple[Objective, ...]
    reward: Mapping[str, int]
    opening: Entry
    closing: Entry | None = None
    status: Outcome = Outcome.OPEN

    @property
    def identity(self) -> int:
        return original_of(self.opening)

    def marked_by(self, mark: ObjectiveMarked) -> Objective | None:
        number = number_of(mark.objective, cast(OperationOpened, self.opening.event), mark.number)
        return self.objectives[number - 1] if number else None


class Operations:
    """A name may be used again once its operation is closed."""

    def __init__(
        self, entries: list[Entry], references: References | None = None, earlier: "Operations | None" = None
    ) -> None:
        """Entries as they were recorded need `references`, and those of a view do not.

        It goes on from an earlier one if entries were only added at the end, so a long notes file stays quick.
        """
        self._names: OperationNames | None = references.operations if references else None
        if earlier and (earlier._names is not self._names or entries[: len(earlier._entries)] != earlier._entries):
            earlier = None
        self._entries: list[Entry] = entries.copy()
        self._all: list[Operation] = earlier._all.copy() if earlier else []
        self._open: dict[str, int] = earlier._open.copy() if earlier else {}
        self.findings: list[Finding] = earlier.findings.copy() if earlier else []
        added = entries[len(earlier._entries) :] if earlier else entries
        added = references.in_all(added) if references else added
        self.findings += [Finding(entry, violation) for entry in added for violation in self._apply(entry)]

    @property
    def open(self) -> list[Operation]:
        return [self._all[index] for index in self._open.values()]

    def __iter__(self) -> Iterator[Operation]:
        return iter(self._all)

    def open_as(self, name: str) -> Operation | None:
        return None if (index := self._open.get(key_of(name))) is None else self._all[index]

    def _apply(self, entry: Entry) -> Violations:
        event = entry.event
        if not isinstance(event, OperationOpened | ObjectiveMarked | OperationClosed):
            return
        index = self._open.get(key := key_of(event.name))
        if isinstance(event, OperationOpened) and index is None:
            objectives = tuple(Objective(*each) for each in enumerate(event.objectives, start=1))
            self._open[key] = len(self._all)
            self._all.append(Operation(event.name, objectives, event.reward, entry))
        elif isinstance(event, OperationOpened):
            way_out = "Close it first: ", CloseOperation(event.name)
            yield Violation("operation-open", f"The operation {event.name} is already open.", way_out)
        elif index is None:
            yield Violation("operation-not-open", f"The operation {event.name} is not open on {entry.date}.")
        elif isinstance(event, OperationClosed):
            status = Outcome.FAILED if event.failed else Outcome.DONE
            self._all[index] = self._all[index]._replace(closing=entry, status=status)
            del self._open[key]
        elif (meant := self._all[index].marked_by(event)) is None:
            yield Violation("no-objective", f'{event.name} has no objective "{event.objective}".')
        else:
            status = Outcome.DONE if event.is_done else Outcome.FAILED
            marked = (each._replace(status=status) if each is meant else each for each in self._all[index].objectives)
            self._all[index] = self._all[index]._replace(objectives=tuple(marked))

    def called(self, text: str) -> Operation:
        """The latest of that name. Whole words of a name are enough, as for a character."""
        if operation := self.open_as(text):
            return operation
        latest = {each.name: each for each in {key_of(each.name): each for each in self._all}.values()}
        if not latest:
            raise InputError("No operation has been opened.", *see(Help(OpenOperation)))
        alike = [name for name in latest if set(words_of(text) or [text]) <= set(words_of(name))]
        alike = [name for name in alike if not latest[name].closing] or alike
        name = match(text, latest) or (alike[0] if len(alike) == 1 else None)
        return latest[name or pick(text, latest, "operation", ("See ", Page.OPERATIONS, "."))]


def operations_of(campaign: Campaign, entries: list[Entry]) -> Operations:
    earlier = campaign.last_folds.get(OPERATION_STREAM)
    operations = campaign.last_folds[OPERATION_STREAM] = Operations(entries, campaign.references, earlier)
    return operations


def operations_in(campaign: Campaign) -> Operations:
    return operations_of(campaign, campaign.timeline(OPERATION_STREAM).standing)
