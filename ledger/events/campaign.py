"""Campaign matters: the founding, house rules, the catalog, sites and game sessions."""

from attrs import frozen

from ledger.events import Document, Event, event

SETTING_STREAM = "campaign"
SESSION_STREAM = "sessions"
# Each part of the story has its own stream, so that a command reads only the parts that it needs.
JOURNAL_STREAM = "journal"
OPERATION_STREAM = "operations"
ATTENDANCE_STREAM = "attendance"
CLOCK_STREAM = "clock"

RuleValue = bool | int | float | str


@event("campaign-founded")
@frozen
class CampaignFounded(Event):
    name: str
    calendar: str
    # Each game's figures in full, in the games' order, so that a later release cannot change this campaign.
    rulebooks: Document


@event("game-taken-up")
@frozen
class GameTakenUp(Event):
    """A game that was added after the founding, or a new edition of one, with its figures in full."""

    system: str
    rulebook: Document


@event("rule-set")
@frozen
class RuleSet(Event):
    key: str
    value: RuleValue


@event("catalog-defined")
@frozen
class Defined(Event):
    table: str
    name: str
    definition: Document


@event("site-approved")
@frozen
class SiteApproved(Event):
    name: str
    site_kind: str


@event("site-closed")
@frozen
class SiteClosed(Event):
    name: str


@event("session-started")
@frozen
class SessionStarted(Event):
    number: int
    title: str | None = None


@event("session-resumed")
@frozen
class SessionResumed(Event):
    number: int


@event("session-ended")
@frozen
class SessionEnded(Event):
    number: int
