"""Undo, void, redate and amend. Each only adds entries that point at old ones."""

from collections.abc import Iterable

from ledger.entry import BEGINNING, Entry, Place
from ledger.errors import InputError
from ledger.events.campaign import SESSION_STREAM, CampaignFounded
from ledger.events.corrections import Amended, Correction, Redated, Voided
from ledger.timeline import POSITION
from projections.campaign.campaign import Campaign
from projections.recording.comparison import new_findings
from projections.recording.draft import Draft
from projections.recording.replacement import bundle_of, correctable
from projections.rules.findings import UNWAIVABLE
from projections.words.wording import listed


def void(draft: Draft, seqs: list[int], cascade: bool) -> None:
    campaign, targets = draft.campaign, []
    for seq in seqs:
        entry = campaign.entry(seq)
        timeline = campaign.timeline(entry.stream)
        if isinstance(entry.event, CampaignFounded):
            raise InputError("Entry 1 founded the campaign and cannot be voided.")
        if earlier := timeline.voided.get(seq):
            raise InputError(f"Entry {seq} is already voided. To bring it back: registrar void {earlier.seq}")
        successor = timeline.standing_for(entry)
        if successor and successor.seq not in seqs:
            draft.notices.append(f"Entry {successor.seq} replaced entry {seq} and still stands.")
        targets += bundle_of(campaign, entry)
    void_each(draft, targets, Voided())
    if cascade:
        _cascade(draft, Voided())


def undo(draft: Draft, cascade: bool) -> None:
    campaign, batch = draft.campaign, draft.batch
    while earlier := campaign.log.last_batch_of(campaign.author, before=batch):
        batch, entries = earlier, campaign.log.batch(earlier)
        if entries[0].event == Voided(undo=True) or isinstance(entries[0].event, CampaignFounded):
            continue
        if any(campaign.timeline(entry.stream).stands(entry.seq) for entry in entries):
            void_each(draft, entries, Voided(undo=True))
            if cascade:
                _cascade(draft, Voided(undo=True))
            return
    raise InputError(f"{campaign.author} has nothing left to undo. To void anyone's entry: registrar void N")


def void_each(draft: Draft, entries: Iterable[Entry], event: Voided) -> None:
    done = {entry.target for entry in draft.entries}
    for entry in entries:
        timeline = draft.campaign.timeline(entry.stream)
        if entry.seq not in done and entry.seq not in timeline.voided:
            draft.correct(timeline.corrected(entry), event)
            done.add(entry.seq)


def with_all_versions(campaign: Campaign, entries: Iterable[Entry]) -> list[Entry]:
    """What must be voided for these to be gone, with no earlier version coming back in their place."""
    found = {entry.seq: entry for entry in entries}
    waiting = list(found.values())
    for entry in waiting:
        for related in campaign.timeline(entry.stream).line_of(entry) + bundle_of(campaign, entry):
            if related.seq not in found:
                found[related.seq] = related
                waiting.append(related)
    return waiting


def _cascade(draft: Draft, event: Voided) -> None:
    """One broken entry of each character at a time, since voiding it may mend the next."""
    campaign, asked = draft.campaign, len(draft.entries)
    while True:
        broken: dict[object, Entry] = {}
        findings = new_findings(campaign, campaign.extended(draft.entries), draft.cursors)
        for entry, breach in sorted(findings, key=lambda finding: POSITION(finding.entry)):
            is_excused = draft.circumstances.ruling and breach.rule not in UNWAIVABLE
            # An entry that this very command brings back is refused, not voided again.
            if campaign.timeline(entry.stream).stands(entry.seq) and not is_excused:
                broken.setdefault(entry.seq if breach.rule == "not-enrolled" else entry.stream, entry)
        if not broken:
            break
        void_each(draft, with_all_versions(campaign, broken.values()), event)
    if followers := [str(entry.target) for entry in draft.entries[asked:]]:
        draft.notices.append(f"Also voided, because they would have broken a rule: {listed(followers)}.")


def redate(draft: Draft, seqs: list[int]) -> None:
    campaign, day, moved = draft.campaign, draft.timing.date, dict[int, Entry]()
    for seq in seqs:
        entry = correctable(campaign, seq, "redated")
        if entry.stream == SESSION_STREAM:
            raise InputError(f"Entry {seq} is a session's own. Move it all: redate --session {entry.session}")
        if not campaign.timeline(entry.stream).stands(entry.seq) or isinstance(entry.event, Correction):
            raise InputError(f"Entry {seq} no longer stands, so its date has no effect. See registrar log.")
        moved |= {each.seq: each for each in bundle_of(campaign, entry) if not isinstance(each.event, Correction)}
    for entry in sorted(moved.values(), key=POSITION):
        place = draft.timing.place_for(None, draft.first_seq + len(draft.entries))
        session = draft.timing.session_for(None, day)
        draft.correct(entry, Redated(place or _own_place(entry, moved)), on=day, session=session)


def _own_place(entry: Entry, moved: dict[int, Entry]) -> Place:
    """Its original number, unless it was put before an entry that moves with it."""
    return entry.place if any(each.place == entry.place[:-1] for each in moved.values()) else entry.place[-1:]


def redate_session(draft: Draft, number: int) -> None:
    """Voided entries move too, so that one which is brought back is on the right date."""
    campaign = draft.campaign
    campaign.sessions.require(number)
    moved = {}
    for stored in campaign.log.session(number):
        seq = stored.target if isinstance(stored.event, Redated) else stored.seq
        entry = campaign.timeline(stored.stream).get(seq or 0)
        if entry and entry.session == number and entry.date != BEGINNING and not isinstance(entry.event, Correction):
            moved[entry.seq] = entry
    for entry in moved.values():
        draft.correct(entry, Redated(entry.place), on=draft.timing.date, session=number)


def amend(draft: Draft, seq: int, note: str | None, gm_note: str | None) -> None:
    """A note that was typed once for a whole party is reworded once."""
    if note is None and gm_note is None:
        raise InputError('Give the new wording with --note or --gm-note. An empty one ("") removes it.')
    campaign = draft.campaign
    named = campaign.entry(seq)
    named = campaign.timeline(named.stream).standing_for(named) or named
    for stored in campaign.log.command(named.command):
        entry = campaign.timeline(stored.stream).corrected(stored)
        if (entry.note, entry.gm_note) == (named.note, named.gm_note):
            draft.correct(entry, Amended(note, gm_note))
