"""A replacement keeps its predecessor's note, but never shows players one that they could not see."""

from ledger.entry import Entry
from projections.engine.campaign import Campaign
from projections.engine.draft import Draft
from projections.games import system_of


def keep_unseen_notes_private(draft: Draft) -> None:
    campaign, page = draft.campaign, draft.page
    sources = {seq: source for seq, source in page.notes_taken_from.items() if _is_unseen(campaign, source)}
    if not (heirs := [entry for entry in page.entries if entry.seq in sources]):
        return
    secrets = campaign.extended(page.entries).secrets
    # A site that is approved on arrival is as secret as whoever arrives.
    if all(entry in secrets for entry in [each for each in heirs if system_of(each.stream)] or heirs):
        return
    page.entries[:] = [_with_note_for_the_gm(entry) if entry.seq in sources else entry for entry in page.entries]
    source = sources[heirs[0].seq]
    draft.notices.append(f"Players could not see the note of entry {source.seq}, so it is now a GM note: {source.note}")


def _is_unseen(campaign: Campaign, source: Entry) -> bool:
    """They may have read it on another part or share, as on their own side of a gift from an NPC."""
    if source not in campaign.secrets:
        return False
    beside = (campaign.corrected(each) for each in campaign.log.command(source.command))
    return all(each in campaign.secrets for each in beside if each.note == source.note and system_of(each.stream))


def _with_note_for_the_gm(entry: Entry) -> Entry:
    return entry._replace(note=None, gm_note=" / ".join(filter(None, [entry.gm_note, entry.note])))
