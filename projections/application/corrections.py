"""Undo, void, redate and reword. Each only adds entries that point at old ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from attrs import evolve

from ledger.deeds import Deeds, RecordedDeed
from ledger.entry import Entry, Place
from ledger.errors import InputError
from ledger.events.campaign import SESSION_STREAM, CampaignFounded
from ledger.events.corrections import Amended, Redated, Voided, Withdrawn
from projections.application.cascade import Cascade
from projections.application.draft import Draft
from projections.application.following import members_of, moved_with
from projections.application.requests.granting import carried_out_by
from projections.application.reworking import Reworking
from projections.application.transaction import Transaction
from projections.application.writing import moves_to_the_gm
from projections.basics import limits
from projections.basics.advice import Input, Page, see, unfilled
from projections.basics.wording import counted, listed
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.commands import Redate, Undo, Void
from projections.engine.fights import rest_of_fight
from projections.engine.registry import Subject
from projections.engine.succession import correctable

MOST_LISTED = 20


def take_back(transaction: Transaction, command: Void | Undo, circumstances: Circumstances) -> None:
    with transaction.drafting(circumstances) as draft:
        if isinstance(command, Void):
            _void(draft, command.entries, command.cascade)
        else:
            _undo(draft, command.cascade)


def redate(transaction: Transaction, command: Redate, circumstances: Circumstances) -> None:
    entries, session, on, before = command.entries, command.session, command.on, command.before
    if not ((on or before or session) if entries else (session and on and not before)):
        day, number = Input(Redate, "on", unfilled("DATE")), Input(Redate, "session", unfilled("N"))
        ways = day, ", ", number, " or ", Input(Redate, "before", unfilled("N"))
        raise InputError("Give entry numbers with ", *ways, ", or give ", number, " with ", day, ".")
    with transaction.drafting(
        evolve(circumstances, on=on, before=before, session=session if entries else None)
    ) as draft:
        if session and not entries:
            _redate_session(draft, session)
        else:
            redate_entries(draft, entries)


def _void(draft: Draft, seqs: Sequence[int], cascade: bool) -> None:
    """Takes out the whole version that each entry belongs to."""
    deeds = draft.campaign.deeds(seqs)
    if granted := [each for seq in seqs for each in carried_out_by(deeds.version(seq)[0])]:
        deeds = draft.campaign.deeds([*seqs, *granted])
    versions = {version[0].seq: version for version in _versions_meant(deeds, [*seqs, *granted])}
    going = {entry.seq for version in versions.values() for entry in version}
    for seq in seqs:
        deed = deeds.deed(seq)
        if isinstance(deed.lead.event, CampaignFounded):
            raise InputError("Entry 1 founded the campaign and cannot be voided.")
        if all(entry.seq in deeds.timeline.voided for entry in deeds.version(seq)):
            voids = [each.seq for each in deeds.timeline.corrections_of(seq) if isinstance(each.event, Voided)]
            raise InputError(f"Entry {seq} is already voided. To bring it back: ", Void(voids))
        if deed.standing and deed.lead.seq not in going:
            draft.notify(f"Entry {deed.lead.seq} replaced entry {seq} and still stands.")
    for deed in deeds.of(version[0] for version in versions.values()):
        left = [each[0].seq for each in deed.versions if each[0].seq not in {*going, *deeds.timeline.voided}]
        if left and deed.lead.seq in going and deed.standing:
            draft.notify(
                f"Entry {left[-1]}, which {deed.lead.seq} replaced, stands again. To take it out: ", Void(left)
            )
    void_versions(draft, versions.values())
    if cascade:
        _cascade(draft, Voided())


def _versions_meant(deeds: Deeds, seqs: Sequence[int]) -> Iterator[list[Entry]]:
    """A typed version is voided with all its reworkings.

    A reworking is voided alone only if the correction that caused it is named too.
    """
    named = {seq: deeds.version(seq)[0] for seq in seqs}
    causes = {entry.batch for entry in named.values() if not entry.marks.reworks}
    typed = {entry.version for entry in named.values()}
    for seq, entry in named.items():
        if entry.marks.reworks not in typed:
            yield deeds.version(seq) if entry.marks.reworks and entry.batch in causes else deeds.with_reworkings(seq)


def _undo(draft: Draft, cascade: bool) -> None:
    campaign, batch = draft.campaign, draft.batch
    while earlier := campaign.log.last_batch_of(campaign.author, before=batch):
        batch, entries = earlier, _with_reworkings(campaign, campaign.log.batch(earlier))
        if entries[0].event == Voided(undo=True) or isinstance(entries[0].event, CampaignFounded):
            continue
        if any(campaign.stands(entry) for entry in entries):
            # Void even what is already voided. Otherwise undoing that older void would bring it back.
            for version in versions_in(campaign.corrected(entry) for entry in entries):
                draft.writer.version(draft.writer.correction(entry, Voided(undo=True)) for entry in version)
            if cascade:
                _cascade(draft, Voided(undo=True))
            return
    raise InputError(f"{campaign.author} has nothing left to undo. To void anyone's entry: ", Void([unfilled("N")]))


def _with_reworkings(campaign: Campaign, entries: list[Entry]) -> list[Entry]:
    """Adds the reworkings of these entries that another GM's corrections have caused since."""
    replaced = [
        each.seq for each in entries if not each.marks.reworks and each.seq in campaign.foldable(each.stream).replaced
    ]
    deeds = campaign.deeds(replaced)
    later = {each.seq: each for seq in replaced for each in deeds.with_reworkings(seq) if each.seq > entries[-1].seq}
    return entries + sorted(later.values())


def versions_in(entries: Iterable[Entry]) -> list[list[Entry]]:
    versions = defaultdict(list)
    for entry in entries:
        versions[entry.version].append(entry)
    return list(versions.values())


def void_versions(draft: Draft, versions: Iterable[list[Entry]], event: Voided | None = None) -> None:
    writer, campaign = draft.writer, draft.campaign
    done = {entry.target for entry in writer.entries if isinstance(entry.event, Voided)}
    for version in versions:
        left = [
            each for each in version if each.seq not in done and each.seq not in campaign.foldable(each.stream).voided
        ]
        writer.version(writer.correction(entry, event or Voided()) for entry in left)


def void_deeds(draft: Draft, deeds: Iterable[RecordedDeed], event: Voided | None = None) -> None:
    """Every version goes, so that no earlier one comes back."""
    void_versions(draft, (version for deed in deeds for version in reversed(deed.versions)), event)


def _cascade(draft: Draft, event: Voided) -> None:
    campaign, gone = draft.campaign, list[str]()

    def casualties() -> list[int]:
        after = Reworking(campaign, draft.finish(), draft.cursors).campaign
        return Cascade(campaign, after, bool(draft.circumstances.ruling)).casualties()

    while broken := casualties():
        void_deeds(draft, dict.fromkeys(map(campaign.deeds(broken).deed, broken)), event)
        gone += map(str, broken)
    if gone:
        more = [counted(len(gone) - MOST_LISTED, "other")] if len(gone) > MOST_LISTED else []
        draft.notify(f"Also voided, because they would have broken a rule: {listed(gone[:MOST_LISTED] + more)}.")


def redate_entries(draft: Draft, seqs: Sequence[int]) -> None:
    recorded, day = draft.campaign.deeds(seqs), draft.timing.date
    deeds = {correctable(draft.campaign.registry, recorded, seq, "redated"): seq for seq in seqs}
    for deed, seq in deeds.items():
        if deed.lead.stream == SESSION_STREAM:
            whole = Redate(session=deed.lead.session, on=day)
            raise InputError(f"Entry {seq} is a session's own. Move it all: ", whole)
        if not deed.standing:
            raise InputError(f"Entry {seq} no longer stands, so its date has no effect.", *see(Page.LOG))
    if not draft.circumstances.before:
        rest = [entry for deed in deeds for entry in rest_of_fight(draft.campaign, deed.lead)]
        if rest and any(entry.date != day for entry in rest):
            recorded = draft.campaign.deeds([*seqs, *(entry.seq for entry in rest)])
            deeds = {recorded.deed(seq): seq for seq in [*(entry.seq for entry in rest), *seqs]}
    places = {deed.lead.place for deed in deeds}
    for deed in sorted(deeds, key=lambda deed: deed.lead.position):
        # On its new day it is ordered by its number, unless it was placed before a deed that moves too.
        own = deed.lead.place if deed.lead.place[:-1] in places else (deed.entries[0].seq,)
        place = draft.timing.place_for(None, draft.first_seq + len(draft.entries)) or own
        session = draft.timing.session_for(None, day, (entry.stream for entry in deed.latest))
        if deed.is_whole and (deed.lead.date, deed.lead.session, deed.lead.place) == (day, session, place):
            draft.notify(f"Entry {deeds[deed]} is already on {day}.")
        else:
            move(draft, deed, day, session, place)


def move(draft: Draft, deed: RecordedDeed, day: date, session: int | None, place: Place) -> None:
    """Moves every version, so that the deed stays put if a void brings an older version back."""
    parts = [*deed.latest, *(entry for entry in deed.parts if entry not in deed.latest)]
    draft.writer.version(draft.writer.move(entry, day, session, place) for entry in parts)


def _redate_session(draft: Draft, number: int) -> None:
    session = draft.campaign.sessions.require(number)
    members, day = members_of(draft.campaign, number), draft.timing.date
    moves = [(entry, moved_with(draft.campaign, session, entry, day)) for entry in members]
    if all(entry.date == goal for entry, goal in moves):
        draft.notify(f"Session {number} already begins on {day}.")
        return
    draft.writer.version(draft.writer.move(entry, goal, number, entry.place) for entry, goal in moves)
    if (last := draft.campaign.moved_on(session).date) > session.date:
        days = counted((last - session.date).days, "day")
        draft.notify(f"Session {number} now begins on {day}, and still ends {days} later.")


def reword(draft: Draft, seq: int, note: str | None, gm_note: str | None, only: Sequence[str] = ()) -> None:
    """A note that was typed once for a whole party is reworded once, unless `only` gives the streams to reword."""
    deeds = draft.campaign.deeds([seq])
    named = deeds.deed(seq).lead
    typed_together = deeds.of(entry for entry in deeds.timeline.entries if entry.command == named.command)
    alike = [each for each in typed_together if (each.lead.note, each.lead.gm_note) == (named.note, named.gm_note)]
    for deed in [each for each in deeds.played() if each.standing and each.lead.stream in only] if only else alike:
        public = "" if note is None and moves_to_the_gm(deed.lead.note, gm_note) else note
        event = Amended(public and limits.checked_text(public), gm_note and limits.checked_text(gm_note))
        draft.writer.version(draft.writer.correction(entry, event) for entry in reversed(deed.parts))


SUBJECT = Subject(events=[Voided, Redated, Amended, Withdrawn], procedures=[take_back, redate])
