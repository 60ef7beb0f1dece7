"""Each event in words. Subjects register their own; the campaign's and the corrections' are here."""

from functools import singledispatch

from ledger.advice import Step
from ledger.events import Event
from ledger.events.campaign import (
    CampaignFounded,
    Defined,
    RuleSet,
    RuleValue,
    SessionEnded,
    SessionResumed,
    SessionStarted,
    SiteApproved,
    SiteClosed,
)
from ledger.events.files import NotesRun
from ledger.events.tables import TableImported
from projections.words.wording import counted


@singledispatch
def tell(event: Event) -> str:
    """What was done, with no subject: "gained 600 XP". Players may read it."""
    raise NotImplementedError(f"{event.kind} has no sentence")


@singledispatch
def working(event: Event) -> str | None:
    """The arithmetic. Only the GM reads it, since it can show an NPC's numbers or a secret effect."""
    return None


@singledispatch
def step_of(event: Event) -> Step:
    """The operation that records this event again, without the names of those whom its deed is about."""
    return Step(event.kind)


def rule_text(value: RuleValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{value:,}"


@tell.register
def _founded(event: CampaignFounded) -> str:
    return f"founded {event.name}, on the {event.calendar} calendar"


@tell.register
def _rule_set(event: RuleSet) -> str:
    return f"set the house rule {event.key} to {rule_text(event.value)}"


@tell.register
def _defined(event: Defined) -> str:
    return f"defined the {event.table.partition('.')[2]} {event.name}"


@tell.register
def _site_approved(event: SiteApproved) -> str:
    return f"approved {event.name} as a training site ({event.site_kind})"


@tell.register
def _site_closed(event: SiteClosed) -> str:
    return f"closed {event.name}"


@tell.register
def _session_started(event: SessionStarted) -> str:
    return f"started session {event.number}" + (f": {event.title}" if event.title else "")


@tell.register
def _session_resumed(event: SessionResumed) -> str:
    return f"resumed session {event.number}"


@tell.register
def _session_ended(event: SessionEnded) -> str:
    return f"ended session {event.number}"


@tell.register
def _notes_run(event: NotesRun) -> str:
    return f"ran {event.file} ({counted(len(event.lines), 'command')} so far)"


@tell.register
def _table_imported(event: TableImported) -> str:
    return f"imported {counted(len(event.rows), 'row')} from {event.file}"
