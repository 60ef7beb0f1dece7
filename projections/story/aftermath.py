"""What was paid stays as it was recorded, so a correction to what it rested on tells the GM what to look at."""

from collections.abc import Collection, Iterator

from ledger.entry import Entry
from ledger.errors import Words
from ledger.events.campaign import ATTENDANCE_STREAM, OPERATION_STREAM
from ledger.events.holdings import Awarded
from ledger.events.story import OperationClosed
from projections.basics.names import key_of
from projections.basics.wording import first_few
from projections.engine.campaign import Campaign
from projections.engine.cursors import Cursors
from projections.engine.recall import again_in_place
from projections.engine.registry import Subject
from projections.mechanics.party import absent_from
from projections.story.operations import Operation, Outcome, operations_in

MOST_NAMED = 5


def _closings_with_another_reward(before: Campaign, after: Campaign) -> Iterator[Words]:
    known = {(each.opening.seq, each.closing.seq) for each in operations_in(before) if each.closing}
    for operation in operations_in(after):
        if operation.status is Outcome.DONE and (closing := operation.closing):
            if (operation.opening.seq, closing.seq) in known or not (rest := _parts_of(after, closing)[1:]):
                continue
            paid = next((each.event.amounts for each in rest if isinstance(each.event, Awarded)), {})
            if any(paid.get(unit, 0) != operation.reward.get(unit, 0) for unit in {*paid, *operation.reward}):
                yield _close_again(after, operation, closing, "paid another reward")


def closings_with_another_party(before: Campaign, after: Campaign, moved: Collection[str]) -> Iterator[Words]:
    """Given the streams of those whose comings and goings have changed."""
    starts = {stream: before.bare_timeline(stream).first_difference(after.bare_timeline(stream)) for stream in moved}
    cursors = Cursors()
    for operation in operations_in(after):
        if (closing := operation.closing) and (
            earlier := [stream for stream, start in starts.items() if start and start < closing.position]
        ):
            party, misfits = {each.stream for each in _parts_of(after, closing)}, []
            for character in (cursors.character_at(after, stream, closing.position) for stream in earlier):
                if (key_of(character.operation or "") == key_of(operation.name)) != (character.stream in party):
                    misfits.append(character.name)
            if misfits:
                yield _close_again(after, operation, closing, f"is now wrong about {first_few(misfits, MOST_NAMED)}")


def _parts_of(campaign: Campaign, closing: Entry) -> list[Entry]:
    return list(campaign.deeds([closing.seq]).deed(closing.seq).standing)


def _close_again(campaign: Campaign, operation: Operation, closing: Entry, why: str) -> Words:
    return f"The closing of {operation.name} {why}. To put that right: ", again_in_place(campaign, [closing])


def _awards_with_another_attendance(before: Campaign, after: Campaign) -> Iterator[Words]:
    old, new = (each.timeline(ATTENDANCE_STREAM).standing for each in (before, after))
    changed = {(each.session, each.position) for each in old} ^ {(each.session, each.position) for each in new}
    for session in sorted({session for session, _ in changed if session}):
        at_odds: dict[str, list[str]] = {}
        for first, paid in _awards_in(after, session) if session in before.sessions.by_number else ():
            was, now = (absent_from(session, (m for m in marks if m.position < first.position)) for marks in (old, new))
            if before.stands(first):
                for stream in sorted(((now - was) & paid) | (was - now - paid)):
                    at_odds.setdefault(stream, []).append(f"entry {first.seq}")
        for stream, awards in at_odds.items():
            yield (
                f"Awards stay as they were recorded. See whether {after.directory.name_of(stream)} "
                f"should share in {first_few(awards, MOST_NAMED)}.",
            )


def _awards_in(campaign: Campaign, session: int) -> Iterator[tuple[Entry, set[str]]]:
    """The first share of each, and the streams that have one. An operation's reward takes no notice of absence."""
    shares: dict[int, list[Entry]] = {}
    for stream in dict.fromkeys(each.stream for each in campaign.log.session(session)):
        for entry in campaign.timeline(stream).standing:
            if entry.session == session and isinstance(entry.event, Awarded | OperationClosed):
                shares.setdefault(entry.command, []).append(entry)
    groups = (each for _, each in sorted(shares.items()) if all(isinstance(one.event, Awarded) for one in each))
    return ((min(group), {each.stream for each in group}) for group in groups)


def _payments_left_behind(before: Campaign, after: Campaign) -> Iterator[Words]:
    changed = after.changed_since(before)
    if OPERATION_STREAM in changed:
        yield from _closings_with_another_reward(before, after)
    if ATTENDANCE_STREAM in changed:
        yield from _awards_with_another_attendance(before, after)


SUBJECT = Subject(
    aftermaths=[_payments_left_behind],
)
