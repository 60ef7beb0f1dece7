"""The last word of `--with Ann Bo`, which may be one more name or the command's title. Only the campaign can tell."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from projections.basics.names import by_words, suggestion
from projections.engine.campaign import Campaign
from projections.engine.moments import moment_of
from projections.views.gm import GmView


class NameOrTitle(NamedTuple):
    word: str
    # The parameter that has the names before it.
    names: str


def told_apart(given: Mapping[str, Any], campaign: Campaign) -> dict[str, Any]:
    """A word that is nearly somebody's name counts as a name, so that the slip is pointed out."""
    word, names = given["title"]
    view = GmView(campaign, moment_of(campaign, None))
    players = (view.character(stream).profile.get("player") for stream in view.streams())
    known = [*view.names.values(), *filter(None, players)]
    if by_words(word, known) or (" " not in word and suggestion(word, known)):
        return {**given, "title": None, names: [*given[names], word]}
    return {**given, "title": word}
