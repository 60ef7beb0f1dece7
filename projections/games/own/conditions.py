"""What a game's file demands of every entry: that it names what the game has, and keeps the game's own rules."""

from collections.abc import Mapping
from copy import copy

from ledger.events import Event
from ledger.events.character import EffectAdded, EffectEnded
from ledger.events.holdings import Awarded, Bought, Dropped, Equipped, GiftGiven, GiftReceived, Sold, Spent, Unequipped
from projections.games.own.character import RULES, OwnCharacter, Trace
from projections.games.own.events import CharacterAdded, CharacterLevelled, CharacterRevised
from projections.rules.findings import Breach, Breaches
from projections.rules.formulas import formula, symbol_of
from projections.words.names import key_of

# All that can move a number which a formula uses, except effects.
Moving = (
    CharacterAdded
    | CharacterRevised
    | CharacterLevelled
    | Awarded
    | Spent
    | Bought
    | Sold
    | GiftGiven
    | GiftReceived
    | Equipped
    | Unequipped
    | Dropped
)


@RULES.check
def _names_what_the_game_has(character: OwnCharacter, event: Moving) -> Breaches:
    book, stats = character.book, event.stats if isinstance(event, CharacterAdded | CharacterRevised) else {}
    gone = [f"stat {stat}" for stat in stats if stat not in book.stats]
    gone += [f"counter {name}" for name, amount in _counted(event).items() if amount and name not in book.counters]
    return (Breach("not-in-game", f"{book.name} has no {each} on {character.date}.") for each in gone)


def _counted(event: Event) -> Mapping[str, int]:
    match event:
        case CharacterAdded(counters=amounts) | Awarded(amounts) | Spent(amounts):
            return amounts
        case GiftGiven(gift=gift) | GiftReceived(gift=gift):
            return gift.amounts
        case Sold(received=received, money=money):
            return {money: received}
    return {}


@RULES.check
def _keeps_the_games_rules(character: OwnCharacter, event: Moving) -> Breaches:
    """A rule that is false already, through an effect or a ruling, refuses only what takes it further from true."""
    if not character.book.rule:
        return
    after, in_hindsight = RULES.enact(copy(character), event), _changed_in_hindsight(character)
    for rule in character.book.rule:
        holds, numbers = formula(rule.holds), after.values.numbers.get
        size = 0 if in_hindsight.intersection(holds.symbols) else holds.shortfall(numbers)
        if size and not (character.status and size <= holds.shortfall(character.values.numbers.get)):
            lead = f"{after.name} {rule.message.rstrip('.')}" if rule.message else f"For {after.name}"
            yield Breach(rule.name, f"{lead}: {holds.text} would be {holds.filled_in(numbers)}.", size=size)


def _changed_in_hindsight(character: OwnCharacter) -> set[str]:
    """What a backdated effect has moved since this entry was judged. No rule may hold that against either."""
    changed = {key for trace in character.effect_traces.values() if trace.entry > character.seq for key in trace.keys}
    for name in character.book.working_order if changed else ():
        if name in character.book.values and changed.intersection(formula(character.book.values[name]).symbols):
            changed.add(symbol_of(name))
    return changed


@RULES.apply
def _trace(character: OwnCharacter, event: EffectAdded | EffectEnded, seq: int) -> None:
    keys, entry = character.effect_traces.get(key_of(event.name), Trace())
    keys |= set(map(symbol_of, event.modifiers if isinstance(event, EffectAdded) else ()))
    character.effect_traces = {**character.effect_traces, key_of(event.name): Trace(keys, max(entry, seq))}
