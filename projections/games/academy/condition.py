"""Current HP, KI and AR: damage, healing, rest and recovery."""

from projections.characters.pools import drained, restored
from projections.characters.status import must_be_active
from projections.games.academy.cadet import RULES, Cadet
from projections.games.academy.events import Damaged, Healed, Recovered, Rested
from projections.games.academy.vocabulary import rulebook
from projections.rules.dice import D4
from projections.rules.findings import Breaches
from projections.words.sentences import tell
from projections.words.wording import amounts


def rest(cadet: Cadet, d4: int | None, replaced: Rested | None) -> Rested:
    return Rested(D4.roll(d4, replaced.d4 if replaced else None), rulebook(cadet.setting)["rest"]["ki"])


@RULES.check
def _is_active(cadet: Cadet, event: Damaged | Healed | Rested | Recovered) -> Breaches:
    return must_be_active(cadet)


@RULES.apply
def _damage_or_heal(cadet: Cadet, event: Damaged | Healed, seq: int) -> None:
    change = drained if isinstance(event, Damaged) else restored
    for pool, amount in event.amounts.items():
        cadet.losses = change(cadet.losses, pool, cadet.numbers[pool], amount)


@RULES.apply
def _rest(cadet: Cadet, event: Rested, seq: int) -> None:
    for pool, amount in (("HP", event.d4), ("KI", event.ki)):
        if cadet.losses.get(pool):
            cadet.losses = restored(cadet.losses, pool, cadet.numbers[pool], amount)


@RULES.apply
def _recover(cadet: Cadet, event: Recovered, seq: int) -> None:
    cadet.losses = {}


@tell.register
def _damaged_or_healed(event: Damaged | Healed) -> str:
    return f"{'lost' if isinstance(event, Damaged) else 'was healed'} {amounts(event.amounts) or 'nothing'}"


@tell.register
def _rested(event: Rested) -> str:
    return f"rested for {event.d4} HP (1d4) and {event.ki} KI"


@tell.register
def _recovered(event: Recovered) -> str:
    return "recovered in full"
