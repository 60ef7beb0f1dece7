"""What a player of a GM's own game may ask for, and the forms for it."""

from functools import partial

from projections.basics.advice import unfilled
from projections.basics.formulas import symbol_of
from projections.engine.setting import Setting
from projections.games.own.character import OwnCharacter, OwnGame
from projections.games.own.joining import AddCharacter
from projections.games.own.rulebook import Rulebook
from projections.mechanics.asking import Asking, Form, Kind, Permit, Question, for_the_gm


def asking(system: str, book: Rulebook) -> Asking:
    permits = [Permit(AddCharacter, "add-character", plain=["name", "numbers", "game"], check=_carries_nothing_in)]
    return Asking(permits, partial(_builder, system, book), _level_up)


def _carries_nothing_in(command: AddCharacter, setting: Setting) -> None:
    books = [game.book for game in setting.games if isinstance(game, OwnGame)]
    meant = [each.book for each in setting.games if isinstance(each, OwnGame) and each.system == command.game] or books
    counters = {symbol_of(name): name for book in meant for name in book.counters}
    for name, _ in command.numbers:
        if symbol_of(name) in counters:
            raise for_the_gm(f"a new character's {counters[symbol_of(name)]}")


def _builder(system: str, book: Rulebook, setting: Setting) -> Form:
    scores = (
        Question(stat, "numbers", Kind.SCORE, key=stat, least=least, most=most, start=(least + most) // 2)
        for stat, (least, most) in book.stats.items()
    )
    questions = [Question("Name", "name", is_required=True), *scores]
    return Form(f"A new {book.noun}", AddCharacter(name=unfilled(""), game=system), questions)


def _level_up(character: OwnCharacter) -> list[Question] | None:
    return [] if character.build.level < character.book.highest_level else None
