"""A game's file, as the ledger sees it."""

from ledger.codec import CONVERTER
from ledger.events import Document
from projections.basics.advice import unfilled
from projections.basics.wording import listed
from projections.engine.character import Status
from projections.engine.game import Counter, Role, Task
from projections.engine.registry import Ruleset
from projections.games.own import conditions, fields, joining, levels, loading, offers, sheet
from projections.games.own.asking import asking
from projections.games.own.character import OwnCharacter, OwnGame
from projections.games.own.joining import AddCharacter, StatChanges
from projections.games.own.rulebook import Rulebook, items_of
from projections.mechanics.acts import use_item
from projections.mechanics.offers import Offering
from projections.mechanics.pools import Damage, Recover
from projections.mechanics.verbs import LevelUp, Revise, Use, Verbs
from projections.story import stashes

VERBS = Verbs(
    {LevelUp: levels.level_up, Revise: joining.revise, Use: use_item},
    (StatChanges,),
    lacks=("traits", "background", "bio", "d20s"),
)


def _build(system: str, rulebook: Document) -> OwnGame:
    book, items = CONVERTER.structure(rulebook, Rulebook), items_of(system)
    return OwnGame(
        book=book,
        system=system,
        ruleset=rulebook["engine"],
        title=book.name,
        member=Role(
            noun=book.noun,
            blank=OwnCharacter,
            sheet=sheet.sheet,
            fields=fields.fields,
            explain=fields.explain,
            tasks=_tasks,
        ),
        other_roles={"stash": stashes.ROLE},
        parts=[Offering(offers.offers, offers.held_by), VERBS, asking(system, book)],
        joining=AddCharacter,
        counterparts={"attack": Damage, "defend": Damage, "rest": Recover},
        stats=list(book.stats),
        counters=[Counter(name, is_spent=True, is_given=True) for name in book.counters],
        money=book.money,
        pools=book.pools,
        spent_pools=book.pools,
        modifier_keys=book.modifiable,
        tables=(items,),
        goods=(items,),
        check_references=lambda item, names: book.require_known_names(item),
    )


def _tasks(character: OwnCharacter) -> list[Task]:
    """A stat that the game gained after the character joined has no score yet."""
    unset = {stat: unfilled("N") for stat in character.book.stats if stat not in character.build.stats}
    to_set = Task(
        "unset-stats", f"needs {listed(unset)}", Revise(character.name, choices=[StatChanges([*unset.items()])])
    )
    tasks = [*[to_set] * bool(unset), *levels.level_tasks(character), *conditions.rule_tasks(character)]
    return tasks if character.status is Status.ACTIVE else []


RULESET = Ruleset("own", _build, [conditions.SUBJECT, joining.SUBJECT, levels.SUBJECT, loading.SUBJECT])
