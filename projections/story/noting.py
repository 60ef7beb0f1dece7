"""Writing a note in the journal, and making a secret one public."""

from collections.abc import Sequence

from ledger.advice import Step, as_argument, see
from ledger.entry import Position
from ledger.errors import InputError
from ledger.events.campaign import JOURNAL_STREAM
from ledger.events.story import Noted, NoteRevealed, Subject
from projections.basics import limits
from projections.basics.names import key_of, match, pick, quoted, words_of
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.cursors import split
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.games import system_of
from projections.story.journal import OPERATION, SITE
from projections.story.operations import deployments, operations_in
from projections.views.secrets import is_hidden_after

MOST_SUBJECTS = 100


def note(draft: Draft, text: str, about: Sequence[str] = (), secret: bool = False) -> list[Deed]:
    if not (text := limits.checked_text(text.strip())):
        raise InputError("A note cannot be empty.")
    if len(about) > MOST_SUBJECTS:
        raise InputError(f"A note can be about {MOST_SUBJECTS} names, and no more.")
    campaign, position = draft.campaign, draft.position()
    subjects = tuple(dict.fromkeys(subject_called(campaign, name, position) for name in about))
    unknown = [each.name for each in subjects if _is_unknown_to_players(campaign, each, position)]
    if unknown and not secret:
        draft.notices.append(f"The note is secret, because players do not know of {listed(unknown)}.")
    for old in draft.predecessors():
        if old.event.is_secret and isinstance(old.event, Noted) and not (secret and old in campaign.secrets):
            way_out = Step("reveal", draft.first_seq)
            draft.advice.append((f"It is secret, as entry {old.seq} was when written. To show it: ", way_out))
    return [deed(JOURNAL_STREAM, Noted(text, subjects, secret or bool(unknown)))]


def subject_called(campaign: Campaign, text: str, position: Position) -> Subject:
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
            pick(text, known, "character, site or operation", ("See ", Step("roster"), "."))
    listing = directory.find(text, position)
    return Subject(listing.name_at(position), listing.stream)


def _places(campaign: Campaign) -> dict[str, Subject]:
    opened = [each.name for each in operations_in(campaign)]
    subjects = [
        *(Subject(name, OPERATION) for name in [*(name for name, _ in deployments(campaign)), *opened]),
        *(Subject(site.name, SITE) for site in campaign.setting_history.latest.sites()),
    ]
    return {each.name: each for each in {key_of(each.name): each for each in subjects}.values()}


def _is_unknown_to_players(campaign: Campaign, subject: Subject, position: Position) -> bool:
    if system_of(subject.of):
        standing = campaign.timeline(subject.of).standing
        if standing and not campaign.timeline(subject.of).secretive:
            return False
        return is_hidden_after(standing[: max(1, split(standing, position))]) or is_hidden_after(standing)
    if subject.of == SITE:
        return all(
            each.entry in campaign.secrets for each in campaign.setting_history.changes[SITE][key_of(subject.name)]
        )
    tours = (entry for name, entry in deployments(campaign) if key_of(name) == key_of(subject.name))
    is_opened = match(subject.name, (each.name for each in operations_in(campaign)))
    return not is_opened and all(entry in campaign.secrets for entry in tours)


def reveal(draft: Draft, seq: int) -> list[Deed]:
    campaign = draft.campaign
    if not isinstance((entry := campaign.entry(seq)).event, Noted):
        raise InputError(f"Entry {seq} is not a note.", *see("journal"))
    if (standing := campaign.timeline(JOURNAL_STREAM).standing_for(entry)) is None or standing.seq != seq:
        successor = f" Entry {standing.seq} took its place." if standing else ""
        raise InputError(f"Entry {seq} no longer stands.{successor}", *see("journal"))
    if entry not in campaign.secrets and draft.previous(NoteRevealed) != NoteRevealed(seq):
        raise InputError(f"The note in entry {seq} is no secret.", *see("journal"))
    draft.notices.append(f"Players will now read: {entry.event.text}")
    return [deed(JOURNAL_STREAM, NoteRevealed(seq))]


@tell.register
def _noted(event: Noted) -> str:
    return f"noted: {event.text}"


@tell.register
def _revealed(event: NoteRevealed) -> str:
    return f"revealed the note in entry {event.note}"


@step_of.register
def _step(event: Noted | NoteRevealed) -> Step:
    if isinstance(event, NoteRevealed):
        return Step("reveal", event.note)
    return Step("note", as_argument(event.text), about=[each.name for each in event.about] or None, secret=event.secret)
