"""The campaign's own events in words."""

from ledger.advice import Blank, Step
from ledger.events.campaign import (
    CampaignFounded,
    Defined,
    GameTakenUp,
    RuleSet,
    SessionEnded,
    SessionResumed,
    SessionStarted,
    SiteApproved,
    SiteClosed,
)
from ledger.events.files import NotesRun
from ledger.events.tables import TableImported
from projections.basics.house_rules import rule_text
from projections.basics.wording import counted
from projections.engine.sentences import step_of, tell
from projections.games import PRINTED, game_from, game_named


@tell.register
def _founded(event: CampaignFounded) -> str:
    return f"founded {event.name}, on the {event.calendar} calendar"


@tell.register
def _rule_set(event: RuleSet) -> str:
    rule = next(rule for rule in game_named(event.key.partition(".")[0]).house_rules if rule.key == event.key)
    return f"set the house rule for {rule.title} to {rule.in_words(event.value)}"


@tell.register
def _defined(event: Defined) -> str:
    return f"defined the {event.table.partition('.')[2]} {event.name}"


@tell.register
def _site_approved(event: SiteApproved) -> str:
    return f"approved {event.name} as a training site" + (
        "" if event.site_kind == "other" else f" ({event.site_kind.replace('-', ' ')})"
    )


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
    if event.continues:
        return f"ran {event.file} again ({counted(len(event.lines), 'more command')})"
    return f"ran {event.file} ({counted(len(event.lines), 'command')} so far)"


@tell.register
def _table_imported(event: TableImported) -> str:
    return f"imported {counted(len(event.rows), 'row')} from {event.file}"


@step_of.register
def _step(
    event: RuleSet | Defined | SiteApproved | SiteClosed | GameTakenUp | SessionStarted | SessionResumed | SessionEnded,
) -> Step:
    match event:
        case RuleSet(key, value):
            return Step("rules set", key, rule_text(value))
        case Defined():
            return Step("catalog load", Blank("FILE"))
        case SiteApproved(name, kind):
            return Step("site approve", name, kind=kind)
        case SiteClosed(name):
            return Step("site close", name)
        case GameTakenUp(system):
            return Step("game add", system) if system in PRINTED else Step("game load", Blank("FILE"))
        case SessionStarted(title=title):
            return Step("session start", title)
        case SessionResumed(number):
            return Step("session resume", number)
    return Step("session end")


@tell.register
def _taken_up(event: GameTakenUp) -> str:
    return (
        f"{'took up' if event.system in PRINTED else 'loaded'} the game {game_from(event.system, event.rulebook).title}"
    )
