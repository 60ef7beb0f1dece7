"""Writing a note in the journal, and making a secret one public."""

from collections.abc import Sequence

from attrs import frozen

from ledger.entry import Position
from ledger.errors import InputError
from ledger.events.campaign import JOURNAL_STREAM
from ledger.events.story import OPERATION, SITE, Noted, NoteRevealed, Topic
from projections.basics import limits
from projections.basics.advice import Command, Page, see
from projections.basics.names import key_of, match, pick, quoted, words_of
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.cursors import split
from projections.engine.deeds import Advice, Decision, Notice, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.streams import system_of
from projections.mechanics.exposure import Exposure, exposure_after
from projections.story.journal import Journal
from projections.story.operations import operations_in

MOST_SUBJECTS = 100


@frozen
class WriteNote(Command):
    text: str
    about: Sequence[str] = ()
    secret: bool = False


def note(situation: Situation, command: WriteNote) -> Decision:
    text = limits.checked_text(command.text.strip())
    if not text:
        raise InputError("A note cannot be empty.")
    if len(command.about) > MOST_SUBJECTS:
        raise InputError(f"A note can be about {MOST_SUBJECTS} names, and no more.")
    campaign, position = situation.campaign, situation.position()
    subjects = tuple(dict.fromkeys(subject_called(campaign, name, position) for name in command.about))
    unknown = [each.name for each in subjects if _is_unknown_to_players(campaign, each, position)]
    if unknown and not command.secret:
        yield Notice(f"The note is secret, because players do not know of {listed(unknown)}.")
    for old in situation.predecessors():
        if old.event.is_secret and isinstance(old.event, Noted) and not (command.secret and old in campaign.secrets):
            way_out = RevealNote(situation.first_seq)
            yield Advice(f"It is secret, as entry {old.seq} was when written. To show it: ", way_out)
    yield deed(JOURNAL_STREAM, Noted(text, subjects, command.secret or bool(unknown)))


def subject_called(campaign: Campaign, text: str, position: Position) -> Topic:
    """A whole name wins over words of one, and then a character over a site or an operation."""
    directory, characters = campaign.directory, campaign.directory.fitting(text)
    if not match(text, (each.name for each in characters)):
        places = _places(campaign)
        if whole := match(text, places):
            return places[whole]
        words = set(words_of(text))
        alike = [name for name in places if words and words <= set(words_of(name))]
        if len(alike) > 1 and not characters:
            raise InputError(f'"{text}" could be {listed(map(quoted, alike), "or")}. Give more of the name.')
        if alike and not characters:
            return places[alike[0]]
        if not directory.ever_called(text):
            known = [*places, *(each.name for each in directory.listings.values())]
            pick(text, known, "character, site or operation", ("See ", Page.ROSTER, "."))
    listing = directory.find(text, position)
    return Topic(listing.name_at(position), listing.stream)


def _places(campaign: Campaign) -> dict[str, Topic]:
    opened = [each.name for each in operations_in(campaign)]
    subjects = [
        *(Topic(name, OPERATION) for name in [*(name for name, _ in campaign.deployments), *opened]),
        *(Topic(site.name, SITE) for site in campaign.setting_history.latest.sites()),
    ]
    return {each.name: each for each in {key_of(each.name): each for each in subjects}.values()}


def _is_unknown_to_players(campaign: Campaign, subject: Topic, position: Position) -> bool:
    if system_of(subject.of):
        timeline = campaign.timeline(subject.of)
        if (standing := timeline.standing) and not timeline.secretive:
            return False
        return Exposure.HIDDEN in map(exposure_after, [standing[: max(1, split(standing, position))], standing])
    return not Journal(campaign).is_known(subject)


@frozen
class RevealNote(Command):
    # The number of its entry.
    subject: int


def reveal(situation: Situation, command: RevealNote) -> Decision:
    campaign, seq = situation.campaign, command.subject
    if not isinstance((entry := campaign.entry(seq)).event, Noted):
        raise InputError(f"Entry {seq} is not a note.", *see(Page.JOURNAL))
    if (standing := campaign.timeline(JOURNAL_STREAM).standing_for(entry)) is None or standing.seq != seq:
        successor = f" Entry {standing.seq} took its place." if standing else ""
        raise InputError(f"Entry {seq} no longer stands.{successor}", *see(Page.JOURNAL))
    if entry not in campaign.secrets and situation.previous(NoteRevealed) != NoteRevealed(seq):
        raise InputError(f"The note in entry {seq} is no secret.", *see(Page.JOURNAL))
    yield deed(JOURNAL_STREAM, NoteRevealed(seq))


def _noted(event: Noted) -> str:
    return f"noted: {event.text}"


def _revealed(event: NoteRevealed) -> str:
    return f"revealed the note in entry {event.note}"


def _command(event: Noted | NoteRevealed, deed: Recalled) -> Command:
    if isinstance(event, NoteRevealed):
        return RevealNote(event.note)
    return WriteNote(event.text, [each.name for each in event.about], event.secret)


SUBJECT = Subject(
    events=[Noted, NoteRevealed],
    handlers=[note, reveal],
    sentences=[_noted, _revealed],
    commands=[_command],
)
