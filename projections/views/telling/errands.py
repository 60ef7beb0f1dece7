"""A character's shopping, gear and training, in one line."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from ledger.events import Arrival, Combat, Debut
from ledger.events.character import Approved, EffectAdded, EffectEnded, Hidden, Retired, Revealed
from ledger.events.holdings import (
    Awarded,
    Bought,
    Dropped,
    Equipped,
    GiftGiven,
    GiftReceived,
    Granted,
    ItemUsed,
    Sold,
    Spent,
    Unequipped,
)
from projections.basics.fields import INVENTORY, LEVEL, NAME, OPERATION, counter_field
from projections.basics.money import in_coins
from projections.basics.wording import amounts, first_few
from projections.engine.setting import SettingHistory
from projections.engine.streams import is_stash
from projections.mechanics.belongings import goods_text
from projections.views.telling.beats import Beat, Happening, in_a_row, remarks_on, repeated
from projections.views.telling.deeds import Deed, from_one_side
from projections.views.telling.party import Party

MOST_LISTED = 12
OF_THE_STORY = (Debut, Approved, Retired, Revealed, Hidden, Arrival, Awarded, Granted)
OF_THE_FIELD = (Combat, EffectAdded, EffectEnded, ItemUsed)
SUMMED_UP = (Awarded, Bought, Sold, Equipped, Unequipped)
HANDED_OVER = (GiftGiven, Spent)
# Our words are in lower case, and what they are said of starts with a capital or a figure.
VERB_AND_OBJECT = re.compile(r"((?:[a-z]+ )+)([^a-z].*)", re.DOTALL)
BETWEEN_CLAUSES = re.compile(r", (?:and )?(?=[a-z]+ )")


def is_errand(deed: Deed) -> bool:
    """Anything that is not known to be story is an errand, so a game's own ways to train need no mention here."""
    if sides := [each for each in deed if isinstance(each.event, GiftGiven | GiftReceived)]:
        # An inheritance is story, and so is a dealing with a hidden character.
        return len(sides) > 1 and not cast(GiftGiven, sides[0].event).gift.is_everything
    if isinstance(deed[0].event, Spent | Dropped) and remarks_on(deed):
        # Such as a bribe, or a sword that was lost in the river.
        return False
    return not any(
        not each.name or isinstance(each.event, OF_THE_STORY + OF_THE_FIELD) or each.changes.keys() & {NAME, OPERATION}
        for each in deed
    )


def errand_beats(deeds: Iterable[Deed], history: SettingHistory, party: Party) -> Iterator[Beat]:
    by_stream: dict[str, list[Deed]] = {}
    for deed in filter(None, map(_from_a_character_s_side, deeds)):
        by_stream.setdefault(deed[0].entry.stream, []).append(deed)
    alike: dict[str, list[Happening]] = {}
    for own in by_stream.values():
        plain = [each for deed in own if not _stands_apart(deed) for each in deed]
        remarked = [
            in_a_row([each.phrase for each in deed]) + _in_brackets(deed) for deed in own if _stands_apart(deed)
        ]
        if clauses := [*_clauses(plain, history), *remarked]:
            alike.setdefault(in_a_row(clauses), []).append(own[-1][0])
    for phrase, doers in alike.items():
        names = party.names_for({each.entry.stream: each.name for each in doers}, doers[0].entry.position)
        yield Beat(names, "each " * bool(doers[1:]) + phrase)


def _from_a_character_s_side(deed: Deed) -> Deed:
    """A stash runs no errands, so what it gives is told of whoever received it."""
    return from_one_side([each for each in deed if not is_stash(each.entry.stream)] or deed)


def _stands_apart(deed: Deed) -> bool:
    """A deed with a note is not summed up with others, so the note stays beside it. A new level is the exception."""
    return bool(remarks_on(deed)) and not any(LEVEL in each.changes for each in deed)


def _in_brackets(errands: list[Happening]) -> str:
    return "".join(f" ({remark})" for remark in remarks_on(errands))


def _clauses(errands: list[Happening], history: SettingHistory) -> Iterator[str]:
    if awards := [each for each in errands if isinstance(each.event, Awarded)]:
        yield history.tell(Awarded(_moved(awards)))
    training = [each for each in errands if not isinstance(each.event, (*SUMMED_UP, *HANDED_OVER, GiftReceived))]
    yield from _under_their_verbs(each.phrase for each in errands if isinstance(each.event, GiftReceived))
    yield from _under_their_verbs(_steps(training))
    yield from _trade("bought", [each for each in errands if isinstance(each.event, Bought)], history)
    yield from _trade("sold", [each for each in errands if isinstance(each.event, Sold)], history)
    yield from _under_their_verbs(each.phrase for each in errands if isinstance(each.event, HANDED_OVER))
    yield from _gear(errands)


def _trade(verb: str, errands: list[Happening], history: SettingHistory) -> Iterator[str]:
    goods = Counter[str]()
    for event in (cast(Bought | Sold, each.event) for each in errands):
        goods[event.item] += event.quantity
    price = amounts(in_coins({unit: abs(amount) for unit, amount in _moved(errands).items()}, history.purses))
    if goods:
        yield f"{verb} {_few([goods_text(*each) for each in goods.items()])}" + (price and f" for {price}")


def _moved(errands: list[Happening]) -> dict[str, int]:
    """By counter, what really came and went."""
    moved = Counter[str]()
    for each in errands:
        event = cast(Awarded | Bought | Sold, each.event)
        for unit in event.amounts if isinstance(event, Awarded) else [event.money]:
            if change := each.changes.get(counter_field(unit)):
                moved[unit] += change.after - change.before
    return moved


def _steps(errands: list[Happening]) -> Iterator[str]:
    """A new level's phrase starts with that level, and goes on to what came with it. Only the last level is told."""
    if levels := [each for each in errands if LEVEL in each.changes]:
        last = BETWEEN_CLAUSES.split(levels[-1].phrase)[0]
        yield (last.partition(" for ")[0] if levels[1:] else last) + _in_brackets(levels)
    for each in errands:
        yield from BETWEEN_CLAUSES.split(each.phrase)[1:] if LEVEL in each.changes else [each.phrase]


def _under_their_verbs(phrases: Iterable[str]) -> Iterator[str]:
    """Such as "learned Mend and Riptide", from "learned Mend" and "learned Riptide"."""
    objects: dict[str, Counter[str]] = {}
    for phrase in phrases:
        verb, what = parts.groups() if (parts := VERB_AND_OBJECT.fullmatch(phrase)) else (phrase, "")
        objects.setdefault(verb, Counter())[what] += 1
    for verb, counts in objects.items():
        things = [repeated(*each) for each in counts.items()]
        has_lists = len(things) <= MOST_LISTED and any(" and " in each for each in things)
        yield verb + (", then ".join(things) if has_lists else _few(things))


def _gear(errands: list[Happening]) -> Iterator[str]:
    """What is newly worn in the end. That goes without saying for what was just bought."""
    traded = {field.name for each in errands for field in each.changes if field.group == INVENTORY}
    worn = Counter[str]()
    for each in errands:
        if isinstance(each.event, Equipped | Unequipped) and each.event.item not in traded:
            worn[each.event.item] += 1 if isinstance(each.event, Equipped) else -1
    if items := +worn:
        yield f"equipped {_few(list(items))}"


def _few(things: Sequence[str]) -> str:
    return first_few(things, MOST_LISTED)
