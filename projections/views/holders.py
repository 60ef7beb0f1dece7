"""Who has an item."""

from projections.basics.names import by_words, key_of
from projections.mechanics.inventory import Carried, on_sheet
from projections.views.view import View


def holders(view: View, text: str) -> list[tuple[str, Carried]]:
    """Who holds an item, by stream. One word finds every item with that word in its name."""
    carried = [(stream, each) for stream in view.streams() for each in on_sheet(view.character(stream))]
    wanted = set(map(key_of, by_words(text, (each.item for _, each in carried))))
    return [(stream, each) for stream, each in carried if key_of(each.item) in wanted]
