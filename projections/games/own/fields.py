"""A character's fields, and where each number comes from."""

from projections.basics.fields import ABILITIES, CLASSES, CURRENT, LEVEL, PLAIN, Field, Fields, Group
from projections.basics.formulas import UNKNOWN, formula, symbol_of
from projections.basics.terms import Explanation, Term
from projections.basics.wording import added
from projections.games.own.character import OwnCharacter
from projections.games.own.sheet import current_points, figures, totals
from projections.mechanics.every_game import carried_fields, effect_fields, place_fields, standing_fields

ORIGINS = Group("origins")
STAT_POINTS = Field("stat_points", label="stat points")


class NoNumber(str):
    """A value that cannot be worked out. It prints as "?" and counts as nothing in a history's sums."""

    def __bool__(self) -> bool:
        return False


def fields(character: OwnCharacter) -> Fields:
    book, unknown = character.book, NoNumber(UNKNOWN)
    return {
        **standing_fields(character),
        **({LEVEL: character.build.level} if book.levels else {}),
        **{
            field: place
            for field, place in place_fields(character).items()
            if field not in (*book.modifiable, *book.counters)
        },
        **{ORIGINS.field(kind): name for kind, name in character.build.origins.items()},
        **{CLASSES.field(name): levels for name, levels in character.build.classes.items()},
        **({STAT_POINTS: character.stat_points} if book.levels and book.levels.train else {}),
        **{character.game.counter_field(counter): total for counter, total in totals(character).items()},
        **{PLAIN.field(key): figure for key, figure in figures(character, book.modifiable, unknown).items()},
        **{CURRENT.field(pool): points for pool, points in current_points(character, unknown).items()},
        **carried_fields(character),
        **{ABILITIES.field(each.name): True for each in character.abilities.values()},
        **effect_fields(character),
    }


def explain(character: OwnCharacter, field: Field) -> Explanation | None:
    book, values = character.book, character.values
    if field in book.stats:
        return Explanation(values.terms(field) or [Term("not set yet", 0)])
    if field not in book.values:
        return None
    terms, written = values.terms(field), formula(book.values[field])
    worked = written.filled_in(character.number)
    if not terms:
        return Explanation([Term(_why_unknown(character, field), 0)], worked)
    bonuses = "".join(added(term.amount) for term in terms[1:])
    return Explanation(terms, f"({worked}){bonuses}" if bonuses else worked)


def _why_unknown(character: OwnCharacter, name: str) -> str:
    book = character.book
    while name in book.values:
        uses = formula(book.values[name]).symbols
        unknown = [
            each for each in book.modifiable if symbol_of(each) in uses and character.values.number(each) is None
        ]
        if not unknown:
            return f"{book.values[name]} divides by zero or is too large"
        name = unknown[0]
    return f"{name} is not set"
