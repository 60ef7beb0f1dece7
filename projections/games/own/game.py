"""A game's file, as the ledger sees it."""

from ledger.advice import Blank, Step
from ledger.codec import CONVERTER
from ledger.events import Document
from projections.basics.wording import listed
from projections.engine.character import Role, Status, Task
from projections.engine.game import Counter

# Importing a subject registers its rules.
from projections.games.own import conditions, fields, joining, levels, sheet  # noqa: F401
from projections.games.own.character import RULES, OwnCharacter, OwnGame
from projections.games.own.rulebook import Rulebook, items_of


def build(system: str, rulebook: Document) -> OwnGame:
    book, items = CONVERTER.structure(rulebook, Rulebook), items_of(system)
    return OwnGame(
        book=book,
        system=system,
        engine=rulebook["engine"],
        title=book.name,
        member=Role(
            noun=book.noun,
            blank=OwnCharacter,
            rules=RULES,
            sheet=sheet.sheet,
            fields=fields.fields,
            explain=fields.explain,
            tasks=_tasks,
        ),
        joining=Step("character add"),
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
    unset = {stat: Blank("N") for stat in character.book.stats if stat not in character.build.stats}
    to_set = Task("unset-stats", f"needs {listed(unset)}", Step("revise", character.name, set=unset))
    tasks = [*[to_set] * bool(unset), *levels.level_tasks(character), *conditions.rule_tasks(character)]
    return tasks if character.status is Status.ACTIVE else []
