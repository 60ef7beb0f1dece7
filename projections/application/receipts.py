"""What a command came to: its entries, how today's sheets changed, and what the GM should hear."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import filterfalse
from typing import NamedTuple

from attrs import frozen

from ledger.entry import Entry
from ledger.errors import Words
from ledger.events.corrections import Correction, Redated, Withdrawn
from ledger.events.requests import REQUEST_STREAM
from ledger.timeline import is_remark
from projections.application.repercussions import left_out_by
from projections.application.requests.commands import GrantRequests
from projections.application.transaction import Transaction
from projections.basics.wording import first_few, sentence
from projections.engine.campaign import Campaign
from projections.engine.fights import open_fight
from projections.engine.streams import foe_name
from projections.engine.succession import Replaced
from projections.fights.finding import fight_as_of
from projections.mechanics.secrecy import Reveal
from projections.mechanics.secret_things import secretly_modifying, with_secret_modifiers
from projections.views.board import Board, board_of
from projections.views.lines import plain_line
from projections.views.overview import Difference, difference
from projections.views.requests import requests_of, turns_held_up

MOST_TOLD = 30


class Recorded(NamedTuple):
    entry: Entry
    character: str | None
    is_secret: bool


class Told(NamedTuple):
    entry: Entry
    sentence: str
    working: str | None
    # A foe's entries are all secret, which needs no saying.
    is_secret: bool


class ThatDay(NamedTuple):
    """What a backdated entry changed on its own day, where that is not what it changes today."""

    date: date
    characters: Sequence[Difference]


@frozen(kw_only=True)
class Receipt:
    recorded: Sequence[Recorded]
    # The first few of the entries that are worth a sentence, and how many more there are.
    told: Sequence[Told]
    untold: int
    characters: Sequence[Difference]
    that_day: ThatDay | None
    notices: Sequence[Words]
    # What the dice or the clock came to.
    outcome: object
    # Of the actor's fight, while one is open.
    board: Board | None
    is_dry_run: bool

    @property
    def entries(self) -> list[Entry]:
        return [each.entry for each in self.recorded]


def receipt_of(transaction: Transaction, is_dry_run: bool) -> Receipt:
    campaign = transaction.campaign
    as_before = {entry.seq for each in transaction.reworked for entry in _unchanged(each)}
    worth_telling = [each for each in transaction.entries if each.seq not in as_before and _is_told(transaction, each)]
    fight, told, today = (
        open_fight(campaign),
        list(_told(transaction, worth_telling[:MOST_TOLD])),
        _differences(transaction),
    )
    board = board_of(fight_as_of(campaign, fight, cursors=transaction.cursors)) if fight else None
    return Receipt(
        recorded=[
            Recorded(entry, campaign.directory.name_of(entry.stream), entry in campaign.secrets)
            for entry in transaction.entries
        ],
        told=told,
        untold=len(worth_telling) - len(told),
        characters=today,
        that_day=_on_that_day(transaction, today),
        notices=[*_notices(transaction), *(_turn_waiting(campaign, fight.start, board) if fight and board else ())],
        outcome=transaction.outcome,
        board=board,
        is_dry_run=is_dry_run,
    )


def _turn_waiting(campaign: Campaign, start: Entry, board: Board) -> Iterator[Words]:
    """A player who has sent this turn can do nothing more, so the table would wait for ever."""
    newest = next(campaign.timelines.originals_in(REQUEST_STREAM), None)
    for stream, number in (
        turns_held_up(requests_of(campaign).values()).items() if newest and newest.seq > start.seq else ()
    ):
        if campaign.directory.name_of(stream) == board.turn:
            yield f"{board.turn}'s player has sent this turn. To grant it: ", GrantRequests([number])


def _unchanged(version: Replaced) -> list[Entry]:
    """The entries that a reworking left as they were. The first is never among them, as it names the deed."""
    had = [(entry.stream, entry.event) for entry in version.old]
    return [entry for entry in version.new[1:] if (entry.stream, entry.event) in had]


def _reworked(transaction: Transaction) -> Iterator[Words]:
    if numbers := [*map(str, dict.fromkeys(each.new[0].typed_version for each in transaction.reworked))]:
        yield (f"Worked out again: {'entries' if numbers[1:] else 'entry'} {first_few(numbers, MOST_TOLD)}.",)


def _is_told(transaction: Transaction, entry: Entry) -> bool:
    event = entry.event
    if is_remark(entry) and entry.target:
        timeline = transaction.campaign.foldable(entry.stream)
        # A voided entry moves with its session. Telling of that would sound as if it had come back.
        if isinstance(event, Redated) and not timeline.stands(entry.target):
            return False
        target = timeline.get(entry.target)
        while target:
            event = target.event
            target = timeline.get(target.target or 0) if isinstance(event, Correction) else None
    return not (isinstance(event, Withdrawn) or event.is_implied)


def _differences(transaction: Transaction, day: date | None = None) -> list[Difference]:
    return [each for before, after in transaction.changes(day) if (each := difference(before, after)).changes]


def _first_told(transaction: Transaction, parts: list[Entry]) -> Entry:
    return next((entry for entry in parts if _is_told(transaction, entry)), parts[0])


def _on_that_day(transaction: Transaction, today: list[Difference]) -> ThatDay | None:
    if (day := transaction.backdated_to) is None:
        return None
    now = [(each.name, each.changes) for each in today]
    then = [each for each in _differences(transaction, day) if (each.name, each.changes) not in now]
    return ThatDay(day, then) if then else None


def _notices(transaction: Transaction) -> list[Words]:
    disclosed = ((each,) if isinstance(each, str) else each for each in transaction.disclosures())
    return [
        *transaction.notices,
        *_reworked(transaction),
        *disclosed,
        *_secret_modifiers(transaction),
        *transaction.advice,
        *left_out_by(transaction.campaign, transaction.replaced),
    ]


def _secret_modifiers(transaction: Transaction) -> Iterator[Words]:
    if not with_secret_modifiers(transaction.campaign.setting_history.latest):
        return
    for before, after in transaction.changes():
        for name in (
            () if after.hidden else filterfalse(secretly_modifying(before).__contains__, secretly_modifying(after))
        ):
            yield f"{name} is secret, so players do not see its modifiers. To show them: ", Reveal(after.name, name)


def _phrase(transaction: Transaction, entry: Entry) -> str:
    return plain_line(
        transaction.campaign.setting_history, entry._replace(event=transaction.as_it_went(entry)), None
    ).phrase


def _told(transaction: Transaction, entries: list[Entry]) -> Iterator[Told]:
    campaign, directory = transaction.campaign, transaction.campaign.directory
    replaced = {
        _first_told(transaction, each.new).seq: _first_told(transaction, each.old)
        for each in transaction.replaced
        if each.old
    }
    reworked = {each.new[0].seq: each.old[0] for each in transaction.reworked}
    for entry in entries:
        name, phrase = directory.subject_of(entry), _phrase(transaction, entry)
        text = sentence(f"{name} {phrase}") if name and phrase else sentence(phrase)
        if isinstance(entry.event, Correction) and entry.target:
            target = campaign.entry(entry.target)
            # It is the GM who corrects, and not the character.
            subject = None if isinstance(target.event, Correction) else directory.subject_of(target)
            text = sentence(f"{phrase}: {f'{subject} ' if subject else ''}{_phrase(transaction, target)}")
        elif old := replaced.get(entry.seq):
            # Say what is replaced, so that a GM notices a mistyped entry number.
            other = f"{directory.name_of(old.stream)} " if old.stream != entry.stream else ""
            text += f" This replaces entry {old.seq} ({other}{_phrase(transaction, old)})."
        elif old := reworked.get(entry.seq):
            was = _phrase(transaction, old)
            text += f" This is entry {entry.typed_version}{f' ({was})' * (was != phrase)}, worked out again."
        is_secret = not foe_name(entry.stream) and entry in campaign.secrets
        yield Told(entry, text, campaign.registry.working(entry.event), is_secret)
