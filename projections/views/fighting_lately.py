"""The last few things that players have seen in a fight."""

from heapq import nlargest

from ledger.timeline import POSITION
from projections.basics.wording import sentence
from projections.engine.fights import is_fighting
from projections.views.players import PlayersView

LATEST = 6


def latest_in(view: PlayersView, fight: str) -> list[str]:
    """The fight's last few lines, newest first, in the words of each character's own history."""
    if not (tale := view.tale(fight)):
        return []
    own = (
        entry for stream in view.streams() if stream in tale.streams for entry in view.entries(stream)[-8 * LATEST :]
    )
    told = (
        each for each in own if each.position > tale.start and is_fighting(each.event) and not each.event.is_implied
    )
    return [
        sentence(f"{view.name_of(each.stream)} {view.setting_history.tell(each.event)}")
        for each in nlargest(LATEST, told, key=POSITION)
    ]
