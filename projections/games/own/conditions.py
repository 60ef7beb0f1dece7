"""What a game's file demands of every entry: that it names what the game has, and keeps the game's own rules."""

from collections.abc import Iterable, Mapping
from copy import copy

from ledger.events import Event, Movement
from ledger.events.careers import AbilityLearned, AbilityUsed, Trained
from ledger.events.character import PointsSpent, Recovered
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
from projections.basics.advice import Look, Page
from projections.basics.formulas import formula
from projections.basics.violations import Violation, Violations
from projections.engine.game import Task
from projections.engine.registry import Subject
from projections.engine.streams import foe_name
from projections.games.own.character import OwnCharacter
from projections.games.own.definitions import why_false
from projections.games.own.events import CharacterAdded, CharacterLevelled, CharacterRevised
from projections.games.own.rulebook import Rule

# The events that can change a number in a formula, apart from effects, damage and healing.
ChangesNumbers = (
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
    | Granted
    | Trained
    | AbilityLearned
    | AbilityUsed
    | ItemUsed
    | Recovered
    | PointsSpent
    | Movement
)


def _names_what_the_game_has(character: OwnCharacter, event: ChangesNumbers) -> Violations:
    book = character.book
    gone = [f"stat {stat}" for stat in _stats_in(event) if stat not in book.stats]
    gone += [f"counter {name}" for name, amount in _counted(event).items() if amount and name not in book.counters]
    return (Violation("not-in-game", f"{book.name} has no {each} on {character.date}.") for each in gone)


def _stats_in(event: Event) -> Iterable[str]:
    match event:
        case CharacterAdded(stats=stats) | Trained(stats) | CharacterLevelled(trained=stats):
            return stats
        case CharacterRevised():
            return [*event.stats, *event.changes]
    return ()


def _counted(event: Event) -> Mapping[str, int]:
    match event:
        case CharacterAdded(counters=amounts) | Awarded(amounts) | Spent(amounts):
            return amounts
        case GiftGiven(gift=gift) | GiftReceived(gift=gift):
            return gift.amounts
        case Sold(received=received, money=money):
            return {money: received}
    return {}


def _keeps_the_games_rules(character: OwnCharacter, event: ChangesNumbers) -> Violations:
    """Checks the game's own rules. If one is false already, only an entry that makes it worse is refused."""
    if not character.book.rule or foe_name(character.stream):
        return
    after = copy(character).enact(event)
    for rule, size in false_rules(after):
        holds, numbers = formula(rule.holds), after.number
        lead = f"{after.name} {(rule.message or 'would break a rule').rstrip('.')}"
        message = f"{lead}. The rule is {why_false(rule.holds, after, 'would be')}."
        if not character.status or size > holds.shortfall(character.number):
            yield Violation(rule.name, message, size=size, yields_to_effects=True)
            continue
        before, gaps = holds.gaps(character.number), holds.gaps(numbers)
        if any(gap > before.get(comparison, gap) for comparison, gap in gaps.items()):
            yield Violation(rule.name, message, size=sum(gaps.values()), yields_to_effects=True, since_format=3)


def false_rules(character: OwnCharacter) -> list[tuple[Rule, int]]:
    """The rules that the character breaks, each with how far it is from true."""
    rules = character.book.rule
    return [(rule, size) for rule in rules if (size := formula(rule.holds).shortfall(character.number))]


def rule_tasks(character: OwnCharacter) -> list[Task]:
    return [
        Task("false-rule", f"breaks {rule.name} ({rule.holds})", Look(Page.SHEET, character.name))
        for rule, _ in false_rules(character)
    ]


SUBJECT = Subject(checks=[_names_what_the_game_has, _keeps_the_games_rules])
