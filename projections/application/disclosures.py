"""What a transaction means for the players: what they can now see, and what they should be told."""

from collections.abc import Iterator, Sequence

from ledger.entry import Entry
from ledger.errors import Words
from ledger.events import Debut
from ledger.events.character import Hidden, Revealed
from ledger.events.fights import FoeAppeared
from ledger.events.story import NoteRevealed
from ledger.timeline import is_remark
from projections.application.draft import Draft
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.fights import RecordedFight, open_fight, recorded_fight
from projections.engine.moments import Moment
from projections.engine.streams import foe_name, system_of
from projections.mechanics.exposure import Exposure, exposure_after
from projections.views.gm import GmView
from projections.views.players import players_view
from projections.views.readings import newly_read
from projections.views.witness import Witness, parts_in

# The most lines that a correction lists for one page of the players'. A reveal lists them all.
MOST_TOLD = 20


def disclosures(before: Campaign, after: Campaign, entries: Sequence[Entry]) -> Iterator[str | Words]:
    yield from _newly_read(before, after, entries)
    yield from _newly_sighted(before, after, entries)
    yield from _names_seen(before, after, entries)
    for aftermath in after.registry.aftermaths:
        yield from aftermath(before, after)


def _newly_read(before: Campaign, after: Campaign, entries: Sequence[Entry]) -> Iterator[str]:
    """Lists what players can read after the transaction and could not read before it."""
    telling = [entry for entry in entries if not foe_name(entry.stream) and _may_tell(before, entry)]
    commands = {entry.command for entry in telling}
    # A correction may move a hidden character's deed to somebody visible, in a new entry of theirs.
    telling += [entry for entry in entries if entry.command in commands and entry.target is None]
    streams = [
        stream
        for stream in dict.fromkeys(entry.stream for entry in telling)
        if not system_of(stream) or exposure_after(after.foldable(stream).standing) is not Exposure.HIDDEN
    ]
    if not streams:
        return
    moment = Moment(max(before.reading_date, after.reading_date, *(entry.date for entry in telling)))
    old, new = (
        players_view(GmView(each, moment), streams, with_story=True, with_tales=True) for each in (before, after)
    )
    most = None if any(isinstance(entry.event, Revealed | NoteRevealed) for entry in telling) else MOST_TOLD
    for place, lines in newly_read(old, new, {entry.command for entry in entries} - commands).items():
        yield f"Players will now see, {place}:"
        yield from (f"- {line}" for line in lines[:most])
        if untold := len(lines) - len(lines[:most]):
            yield f"- and {untold:,} more"


def _may_tell(before: Campaign, entry: Entry) -> bool:
    """Whether it reveals something, or corrects a revealing or a secret."""
    if entry.target is None:
        return isinstance(entry.event, Revealed | NoteRevealed)
    if system_of(entry.stream) and not before.foldable(entry.stream).secretive:
        return False
    timeline = before.timeline(entry.stream)
    target = timeline.get(entry.target)
    while target and is_remark(target):
        target = timeline.get(target.target or 0)
    versions = timeline.line_of(target) if target else []
    return any(isinstance(each.event, Revealed | NoteRevealed) or each in before.secrets for each in versions)


def _newly_sighted(before: Campaign, after: Campaign, entries: Sequence[Entry]) -> Iterator[str]:
    """Names the hidden combatants whom this transaction gives away in the GM's open fight."""
    fight, streams = open_fight(before), {entry.stream for entry in entries}
    if not (fight and streams.intersection(fight.streams) and (unseen := _unseen_in(before, fight))):
        return
    if fight := recorded_fight(after, fight.stream):
        still = _unseen_in(after, fight)
        if names := [after.directory.name_of(each) or "" for each in fight.streams if each in unseen - still]:
            yield f"Players will now see {listed(names)} in the fight."


def _unseen_in(campaign: Campaign, fight: RecordedFight) -> set[str]:
    if not any(_was_ever_hidden(campaign, stream) for stream in fight.streams):
        return set()
    return set(Witness(campaign).of(fight.stream, dict(parts_in(campaign, fight))).unseen)


def _was_ever_hidden(campaign: Campaign, stream: str) -> bool:
    events = (entry.event for entry in campaign.foldable(stream).secretive)
    return any(each.hidden if isinstance(each, FoeAppeared) else isinstance(each, Debut | Hidden) for each in events)


def _names_seen(before: Campaign, after: Campaign, entries: Sequence[Entry]) -> Iterator[str]:
    """Warns that players can read a hidden character's new name.

    A rename counts from now on, and a correction from the start.
    """
    for stream in dict.fromkeys(entry.stream for entry in entries if entry.event.name_given() or entry.target):
        old, new = before.directory.name_of(stream), after.directory.name_of(stream)
        standing = after.timeline(stream).standing if old and old != new else []
        if standing and exposure_after(standing) is not Exposure.SHOWN:
            is_rename = any(each.stream == stream and each.event.name_given() and not each.target for each in entries)
            since = f" from now on. What is already recorded still says {old}" if is_rename else f", in place of {old}"
            yield f"Players will read the name {new} wherever a player's character fights or trades with them{since}."


def keep_unseen_notes_private(draft: Draft) -> None:
    """A replacement keeps its predecessor's note, but never shows players one that they could not see."""
    campaign, writer = draft.campaign, draft.writer
    sources = {seq: source for seq, source in writer.notes_taken_from.items() if _is_unseen(campaign, source)}
    if not (heirs := [entry for entry in writer.entries if entry.seq in sources]):
        return
    secrets = campaign.extended(writer.entries).secrets
    # A site that is approved on arrival is as secret as whoever arrives.
    if all(entry in secrets for entry in [each for each in heirs if system_of(each.stream)] or heirs):
        return
    writer.entries[:] = [_with_note_for_the_gm(entry) if entry.seq in sources else entry for entry in writer.entries]
    source = sources[heirs[0].seq]
    draft.notify(f"Players could not see the note of entry {source.seq}, so it is now a GM note: {source.note}")


def _is_unseen(campaign: Campaign, source: Entry) -> bool:
    """Whether players never saw this note.

    They may have read it elsewhere, such as on their side of a gift from an NPC.
    """
    if source not in campaign.secrets:
        return False
    beside = (campaign.corrected(each) for each in campaign.log.command(source.command))
    return all(each in campaign.secrets for each in beside if each.note == source.note and system_of(each.stream))


def _with_note_for_the_gm(entry: Entry) -> Entry:
    return entry._replace(note=None, gm_note=" / ".join(filter(None, [entry.gm_note, entry.note])))
