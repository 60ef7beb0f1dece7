"""The board as players may know it. Nothing else of a fight's state reaches them."""

from itertools import islice

from projections.engine.character import Character
from projections.engine.fights import RecordedFight
from projections.engine.moments import Moment
from projections.fights.fight import Fight
from projections.fights.fighting import Combatant
from projections.fights.finding import fight_as_of
from projections.views.board import LOOK_AHEAD, Board, Place, place_of, side_of
from projections.views.gm import GmView
from projections.views.view import View
from projections.views.witness import Witness, parts_in


def players_board(view: GmView, seen: View, recorded: RecordedFight) -> Board | None:
    """`seen` is the players' view of the characters in it. None for a fight that they know nothing of."""
    campaign, moment, end = view.campaign, view.moment, recorded.end
    parts = {stream: moment.of(own) for stream, own in parts_in(campaign, recorded)}
    witnessed = Witness(campaign).of(recorded.stream, parts)
    is_over = bool(end and moment.of([end]))
    # A fight that is over is shown as it stood just before its end.
    then = Moment(end.date, before=end.position) if end and is_over else moment
    shown = (stream for stream in seen.streams() if stream in witnessed.parts)
    known = {each: character for each in shown for character in seen.through(each, seen.entries(each), [then])}
    known = {stream: character for stream, character in known.items() if character.status and not character.introduced}
    if not known:
        return None
    fight = fight_as_of(campaign, recorded, moment)
    in_sight = [each for each in fight.combatants if each.stream not in witnessed.unseen]
    turns = [] if is_over else list(islice(fight.turns(in_sight), 1 + LOOK_AHEAD))
    return Board(
        turn=turns[0][1].name if turns else None,
        round=turns[0][0] if turns else fight.order.round,
        title=fight.started.title,
        ended=is_over,
        next=[each.name for _, each in turns[1:]],
        combatants=[
            _place(fight, each, known.get(each.stream), witnessed.damage.get(each.stream, 0))
            for each in sorted(in_sight, key=lambda each: each.is_against)
        ],
    )


def _place(fight: Fight, combatant: Combatant, known: Character | None, damage: int) -> Place:
    """It gives nobody's meter, because meters fill by the true speeds of everyone, hidden foes included."""
    if known:
        return place_of(fight, known, side_of(combatant))
    return Place(combatant.name, side_of(combatant), down=not combatant.can_act, damage=damage)
