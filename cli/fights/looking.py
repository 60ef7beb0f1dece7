"""Looking at the board."""

from cli.invocation.options import AsJson
from cli.invocation.reading import AsOf, ForPlayers, Known
from cli.terminal.documents import document
from cli.terminal.output import emit_json, say
from projections.engine.moments import moment_of
from projections.views.board import board
from projections.views.gm import GmView
from projections.views.players import board_for_players


def fight_board(campaign: Known, players: ForPlayers = False, as_of: AsOf = None, as_json: AsJson = False) -> None:
    """Show everyone's HP and effects, and whose turn it is.

    registrar fight board
    registrar fight board --players
    registrar fight board --known-at 120
    """
    from cli.fights.board import board_lines

    if players:
        found = board_for_players(GmView(campaign, moment_of(campaign, as_of)), is_past=bool(as_of))
    else:
        found = board(campaign, moment_of(campaign, as_of) if as_of else None)
    if as_json:
        emit_json(document(found))
    else:
        say("\n".join(board_lines(found)))
