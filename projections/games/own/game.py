"""Building a `Game` from the rulebook in a GM's file."""

from ledger.events import EMPTY, Document
from projections.basics.advice import unfilled
from projections.basics.dice import D20, Dice
from projections.basics.names import match
from projections.basics.wording import listed
from projections.engine.character import Status
from projections.engine.game import Counter, Role, Task
from projections.fights.commands import Hit
from projections.fights.turns import use_without_a_turn
from projections.games.own import blows, conditions, fields, fights, foes, joining, levels, offers, sheet
from projections.games.own.asking import asking
from projections.games.own.character import OwnCharacter, OwnGame
from projections.games.own.definitions import tables_of
from projections.games.own.joining import AddCharacter, StatChanges
from projections.games.own.references import check_references
from projections.games.own.rulebook import ENGINE, Rulebook
from projections.mechanics.abilities import learn
from projections.mechanics.acts import Acting
from projections.mechanics.levels import level_tasks, training_tasks
from projections.mechanics.offers import Offering
from projections.mechanics.pools import Damage, Recover, standing_tasks
from projections.mechanics.verbs import Learn, LevelChoices, LevelUp, Revise, Train, Use, Verbs
from projections.story import stashes

VERBS = Verbs(
    {LevelUp: levels.level_up, Train: levels.train, Revise: joining.revise, Learn: learn, Use: use_without_a_turn},
    (LevelChoices, StatChanges),
    lacks=[(Revise, part) for part in ("traits", "background", "bio")],
)


def game_of(system: str, book: Rulebook, definitions: Document = EMPTY) -> OwnGame:
    tables = tables_of(system)
    acting = Acting([tables.ability], blows.strike, Dice.read(book.fight.die) if book.fight else D20)
    return OwnGame(
        book=book,
        definitions=definitions,
        system=system,
        ruleset=ENGINE,
        title=book.name,
        member=Role(
            noun=book.noun,
            blank=OwnCharacter,
            sheet=sheet.sheet,
            fields=fields.fields,
            explain=fields.explain,
            tasks=_tasks,
        ),
        other_roles={"stash": stashes.ROLE, "foe": foes.ROLE},
        parts=[
            Offering(offers.offers, offers.held_by),
            VERBS,
            levels.LEVELLING,
            acting,
            asking(system, book),
            *book.rest,
            fights.fighting_of(system),
        ],
        joining=AddCharacter,
        counterparts={"attack": Hit if book.fight else Damage, "defend": Damage, "rest": Recover},
        stats=list(book.stats),
        counters=[Counter(name, is_spent=True, is_given=True) for name in book.counters],
        money=book.money,
        experience=book.levels.counter if book.levels else match("xp", book.counters),
        has_fights=bool(book.fight),
        coins=book.coins,
        pools=book.pools,
        health=(book.fight and book.fight.down) or match("HP", book.pools) or next(iter(book.pools), None),
        spent_pools=book.pools,
        lookups=list(book.tables),
        modifier_keys=book.modifiable,
        tables=tables,
        goods=(tables.item,),
        check_references=check_references,
    )


def _tasks(character: OwnCharacter) -> list[Task]:
    """Besides the usual tasks, asks for the score of any stat that the game gained after the character joined."""
    if character.status is not Status.ACTIVE:
        return standing_tasks(character)
    unset = {stat: unfilled("N") for stat in character.book.stats if stat not in character.build.stats}
    to_set = Task(
        "unset-stats", f"needs {listed(unset)}", Revise(character.name, choices=[StatChanges([*unset.items()])])
    )
    return [
        *standing_tasks(character),
        *[to_set] * bool(unset),
        *level_tasks(character),
        *training_tasks(character, "stat-points", character.stat_points, "stat point"),
        *conditions.rule_tasks(character),
    ]
