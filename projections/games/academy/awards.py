"""XP, JP, Credits and Fame, coming and going."""

from attrs import astuple

from projections.characters.status import must_be_active
from projections.games.academy.cadet import RULES, Cadet
from projections.games.academy.events import Awarded, Spent
from projections.rules.findings import Breaches, not_enough
from projections.words.sentences import tell
from projections.words.wording import amounts


def split(award: Awarded, ways: int) -> tuple[Awarded, Awarded]:
    """Each share, and what is left over."""
    shares, leftovers = zip(*(divmod(amount, ways) for amount in astuple(award)), strict=True)
    return Awarded(*shares), Awarded(*leftovers)


def by_unit(award: Awarded) -> dict[str, int]:
    return {"XP": award.xp, "JP": award.jp, "Credits": award.credits, "Fame": award.fame}


@RULES.check
def _can_be_awarded(cadet: Cadet, event: Awarded) -> Breaches:
    yield from must_be_active(cadet)
    if min(event.xp, event.jp, event.credits) < 0:
        yield from not_enough(cadet.name, "XP", cadet.xp, -event.xp)
        yield from not_enough(cadet.name, "JP", cadet.jp, -event.jp)
        yield from not_enough(cadet.name, "Credits", cadet.credits, -event.credits)


@RULES.check
def _can_spend(cadet: Cadet, event: Spent) -> Breaches:
    yield from must_be_active(cadet)
    yield from not_enough(cadet.name, "Credits", cadet.credits, event.credits)
    yield from not_enough(cadet.name, "JP", cadet.jp, event.jp)


@RULES.apply
def _award(cadet: Cadet, event: Awarded, seq: int) -> None:
    cadet.xp += event.xp
    cadet.jp += event.jp
    cadet.credits += event.credits
    if cadet.xp < 0 or cadet.jp < 0 or cadet.credits < 0:
        cadet.xp, cadet.jp, cadet.credits = max(0, cadet.xp), max(0, cadet.jp), max(0, cadet.credits)
    if event.fame:
        cadet.build = cadet.build._replace(fame=cadet.build.fame + event.fame)


@RULES.apply
def _spend(cadet: Cadet, event: Spent, seq: int) -> None:
    cadet.credits = max(0, cadet.credits - event.credits)
    cadet.jp = max(0, cadet.jp - event.jp)


@tell.register
def _awarded(event: Awarded) -> str:
    gained = amounts({unit: amount for unit, amount in by_unit(event).items() if amount > 0})
    lost = amounts({unit: -amount for unit, amount in by_unit(event).items() if amount < 0})
    return ", and ".join(filter(None, [gained and f"gained {gained}", lost and f"lost {lost}"])) or "gained nothing"


@tell.register
def _spent(event: Spent) -> str:
    return f"spent {amounts({'Credits': event.credits, 'JP': event.jp}) or 'nothing'}"
