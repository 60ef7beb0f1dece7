"""The initiative with which newcomers come into a fight."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from attrs import evolve

from ledger.errors import InputError
from ledger.events.fights import EnteredFight, FoeAppeared
from projections.basics import limits
from projections.basics.advice import Help, Input, Pairs, see
from projections.basics.names import by_words, only_one, pick
from projections.engine.character import Character
from projections.engine.deeds import Part
from projections.engine.fights import fitting
from projections.engine.game import Game
from projections.engine.situation import Situation
from projections.engine.streams import foe_name
from projections.fights.commands import StartFight
from projections.fights.fighting import Combatant, fighting_in
from projections.fights.foes import Foe
from projections.fights.rounds import Rounds


def with_initiative(
    situation: Situation, game: Game[Any], parts: Sequence[Part], given: Pairs, present: Iterable[Combatant] = ()
) -> list[Part]:
    """As given, else as in the entry being replaced, else rolled: once for a character, and once for a kind of foe."""
    fighting = fighting_in(game)
    if given and not isinstance(fighting.order(), Rounds):
        raise InputError(Input(StartFight, "initiative"), f" does not apply to {game.title}.", *see(Help(StartFight)))
    if not (given or fighting.initiative or situation.predecessors()):
        return list(parts)
    newcomers = [situation.folded(stream).enact(event) for stream, event in parts]
    totals = {
        each.stream: each.event.initiative
        for each in situation.predecessors()
        if isinstance(each.event, EnteredFight | FoeAppeared) and each.event.initiative is not None
    }
    totals |= _as_given(newcomers, given)
    shared = {_sharing(each.character): each.initiative for each in reversed(list(present)) if foe_name(each.stream)}
    for each in newcomers:
        if fighting.initiative and each.stream not in totals:
            if (total := shared.get(_sharing(each))) is None:
                total = shared[_sharing(each)] = fighting.initiative(each)
            totals[each.stream] = total
        elif each.stream in totals:
            shared.setdefault(_sharing(each), totals[each.stream])
    return [Part(stream, evolve(cast(Any, event), initiative=totals.get(stream))) for stream, event in parts]


def _sharing(character: Character) -> str:
    """Equal for those who have one roll between them."""
    return cast(Foe, character).kind.name if foe_name(character.stream) else character.stream


def _as_given(newcomers: Sequence[Character], given: Pairs) -> dict[str, int]:
    """By stream. What is given for one foe wins over what is given for its kind."""
    by_name = {each.name: each.stream for each in newcomers}
    kinds = [*dict.fromkeys(_sharing(each) for each in newcomers if foe_name(each.stream))]
    characters = [each.name for each in newcomers if not foe_name(each.stream)]
    totals: dict[str, int] = {}
    for text, total in given:
        name = only_one(
            text,
            by_words(text, [*characters, *kinds])
            or fitting(text, by_name)
            or [pick(text, [*characters, *kinds], "newcomer called")],
        )
        if name in totals:
            raise InputError(f"The initiative of {name} is given twice. Give it once.")
        totals[name] = limits.checked_number(total, "initiative")
    of_kinds = {each.stream: totals[_sharing(each)] for each in newcomers if _sharing(each) in totals}
    return of_kinds | {by_name[name]: total for name, total in totals.items() if name in by_name}
