"""What a transaction means for the players: what they can now see, and what they should be told."""

from collections.abc import Iterator, Sequence

from ledger.entry import Entry
from ledger.errors import Words
from ledger.events import Event
from ledger.events.campaign import JOURNAL_STREAM
from ledger.events.character import Hidden, Revealed
from ledger.timeline import original_of
from projections.application.draft import Draft
from projections.basics.wording import counted, first_few
from projections.engine.campaign import Campaign
from projections.engine.cursors import split
from projections.engine.streams import system_of
from projections.engine.succession import Replaced
from projections.mechanics.secrecy import is_ever_hidden, is_hidden_after
from projections.story.journal import newly_public

MOST_NAMED = 5


def disclosures(before: Campaign, after: Campaign, entries: Sequence[Entry]) -> Iterator[str | Words]:
    yield from _newly_seen(before, after, entries)
    yield from _notes_newly_seen(before, after, entries)
    yield from _names_seen(before, after, entries)
    for aftermath in after.registry.aftermaths:
        yield from aftermath(before, after)


def _newly_seen(before: Campaign, after: Campaign, entries: Sequence[Entry]) -> Iterator[str]:
    telling = (entry.stream for entry in entries if entry.target is not None or isinstance(entry.event, Revealed))
    for stream in filter(system_of, dict.fromkeys(telling)):
        if not before.bare_timeline(stream).secretive:
            continue
        old, new = before.timeline(stream), after.timeline(stream)
        if not old.standing or is_hidden_after(new.standing):
            continue
        name = after.directory.name_of(stream)
        if is_hidden_after(old.standing):
            yield f"Players will now see {name}'s sheet as it stands, and {_extent(after, new.standing)}."
            continue
        # Only hiding reaches back to what came before it.
        start = None if is_ever_hidden(new) else old.first_difference(new)
        affected = old.standing[split(old.standing, start) :] if start else old.standing
        was_secret = {original_of(entry) for entry in affected if entry in before.secrets}
        lines = [
            f"the effect {effect} on {name}"
            if (effect := _effect_in(entry.event))
            else f"entry {entry.seq} ({name} {after.registry.tell(entry.event)})"
            for entry in new.standing
            if (original_of(entry) in was_secret or (entry.seq >= entries[0].seq and _effect_in(entry.event)))
            and entry not in after.secrets
        ]
        if lines := list(dict.fromkeys(lines)):
            yield f"Players will now see {first_few(lines, MOST_NAMED)}."


def replacements_seen(before: Campaign, after: Campaign, replaced: Sequence[Replaced]) -> Iterator[str]:
    """A hidden character's deed is public once it is about somebody else."""
    seen = [
        f"entry {new.seq} ({after.directory.name_of(new.stream)} {after.registry.tell(new.event)})"
        for each in replaced
        if each.old and system_of((new := each.new[0]).stream) and new.stream != each.old[0].stream
        if all(old in before.secrets for old in each.old) and new not in after.secrets
    ]
    if seen:
        yield f"Players will now see {first_few(seen, MOST_NAMED)}."


def _extent(campaign: Campaign, standing: Sequence[Entry]) -> str:
    first = next(index for index, entry in enumerate(standing) if entry not in campaign.secrets)
    if any(isinstance(each.event, Hidden) and not each.event.effect for each in standing[first:]):
        return "their entries, except those made while they were hidden. Those stay secret"
    return f"what happens from entry {standing[first].seq} on"


def _names_seen(before: Campaign, after: Campaign, entries: Sequence[Entry]) -> Iterator[str]:
    """A hidden character's name is no secret. A rename holds from then on, and a correction from the start."""
    for stream in dict.fromkeys(entry.stream for entry in entries if entry.event.name_given() or entry.target):
        old, new = before.directory.name_of(stream), after.directory.name_of(stream)
        if old and old != new and (standing := after.timeline(stream).standing) and is_hidden_after(standing):
            is_rename = any(each.stream == stream and each.event.name_given() and not each.target for each in entries)
            since = f" from now on. What is already recorded still says {old}" if is_rename else f", in place of {old}"
            yield f"Players will read the name {new} wherever a player's character fights or trades with them{since}."


def _notes_newly_seen(before: Campaign, after: Campaign, entries: Sequence[Entry]) -> Iterator[str]:
    corrected = {entry.stream for entry in entries if entry.target is not None or isinstance(entry.event, Revealed)}
    may_tell = any(each == JOURNAL_STREAM or is_ever_hidden(before.bare_timeline(each)) for each in corrected)
    if (
        may_tell
        and before.timeline(JOURNAL_STREAM).standing
        and (notes := [f"entry {each.seq}" for each in newly_public(before, after, entries[0].seq)])
    ):
        yield f"Players will now see {counted(len(notes), 'note')}: {first_few(notes, MOST_NAMED)}."


def _effect_in(event: Event) -> str | None:
    return event.effect if isinstance(event, Revealed) else None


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
    """They may have read it on another part or share, as on their own side of a gift from an NPC."""
    if source not in campaign.secrets:
        return False
    beside = (campaign.corrected(each) for each in campaign.log.command(source.command))
    return all(each in campaign.secrets for each in beside if each.note == source.note and system_of(each.stream))


def _with_note_for_the_gm(entry: Entry) -> Entry:
    return entry._replace(note=None, gm_note=" / ".join(filter(None, [entry.gm_note, entry.note])))
