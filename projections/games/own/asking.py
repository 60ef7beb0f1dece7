"""What a player of a GM's own game may ask for, and the forms for it."""

from collections.abc import Iterator
from functools import partial

from projections.basics.advice import unfilled
from projections.basics.dice import D20, Dice
from projections.basics.formulas import symbol_of
from projections.basics.names import key_of
from projections.engine.setting import Setting
from projections.fights.asking import THE_D20, choice_of_weapon
from projections.games.own.character import OwnCharacter, OwnGame
from projections.games.own.definitions import Origin, tables_of
from projections.games.own.fights import OwnHit, weapons_of
from projections.games.own.joining import AddCharacter
from projections.games.own.levels import next_level
from projections.games.own.rulebook import Rulebook
from projections.mechanics.asking import Asking, Form, Kind, Option, Permit, Question, for_the_gm
from projections.mechanics.offers import Shelf
from projections.mechanics.verbs import Train

MOST_POINTS_ASKED = 10


def asking(system: str, book: Rulebook) -> Asking:
    joining = Permit(
        AddCharacter,
        "add-character",
        things=["origins", "classes"],
        plain=["name", "numbers", "game", "rolls"],
        check=_has_no_starting_counters,
    )
    permits = [joining, Permit(OwnHit, "own-hit", plain=["roll"])]
    return Asking(permits, partial(_builder, system, book), _level_up, _errands, _attack)


def _has_no_starting_counters(command: AddCharacter, setting: Setting) -> None:
    games = [each for each in setting.games if isinstance(each, OwnGame)]
    meant = [each for each in games if each.system == command.game] or games
    counters = {symbol_of(name): name for game in meant for name in (*game.book.counters, *game.coins)}
    for name, _ in command.numbers:
        if symbol_of(name) in counters:
            raise for_the_gm(f"a new character's {counters[symbol_of(name)]}")


def _builder(system: str, book: Rulebook, setting: Setting) -> Form:
    kinds = dict.fromkeys(key_of(each.kind) for each in setting.all(tables_of(system).origin) if not each.secret)
    origins = (
        Question(kind.capitalize(), "origins", Kind.ONE, source="Origins", only=partial(_is_of, kind), is_required=True)
        for kind in kinds
    )
    scores = (
        Question(stat, "numbers", Kind.SCORE, key=stat, least=least, most=most, start=(least + most) // 2)
        for stat, (least, most) in book.stats.items()
    )
    questions = [
        Question("Name", "name", is_required=True),
        *origins,
        *_class(system, setting, "classes", "rolls"),
        *scores,
    ]
    return Form(f"A new {book.noun}", AddCharacter(name=unfilled(""), game=system), questions)


def _is_of(kind: str, origin: Origin) -> bool:
    return key_of(origin.kind) == kind


def _class(system: str, setting: Setting, field: str, roll: str, start: str | None = None) -> Iterator[Question]:
    if classes := [each for each in setting.all(tables_of(system).class_) if not each.secret]:
        yield Question("Class", field, Kind.ONE, source=Shelf.CLASSES, start=start, is_required=True)
    if any(each.roll for each in classes):
        yield Question("The class's dice, added up", roll, Kind.DIE)


def _training(character: OwnCharacter, points: int) -> list[Question]:
    stats = [Option(stat, f"{stat} {character.values.number(stat) or 0}") for stat in character.book.stats]
    numbers = range(1, min(points, MOST_POINTS_ASKED) + 1)
    return [Question(f"Stat point {each}", "stats", Kind.ONE, options=stats, unanswered="Later") for each in numbers]


def _level_up(character: OwnCharacter) -> list[Question] | None:
    if character.build.level >= character.book.highest_level:
        return None
    taken = _class(character.system, character.setting, "class_name", "roll", next(iter(character.build.classes), None))
    return [*taken, *_training(character, next_level(character, None).stat_points)]


def _errands(character: OwnCharacter) -> list[Form]:
    questions = _training(character, character.stat_points)
    return [Form("Spend stat points", Train(character.name, ()), questions)] if questions else []


def _attack(character: OwnCharacter) -> list[Question]:
    die = Dice.read(character.book.fight.die) if character.book.fight else D20
    return [
        THE_D20 if die == D20 else Question(str(die), "dice", Kind.DIE),
        Question("Damage dice", "roll", Kind.DIE),
        *choice_of_weapon(each.name for each in weapons_of(character)),
    ]
