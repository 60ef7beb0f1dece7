"""The Academy's own words, for Tab."""

from collections.abc import Sequence

from projections.engine.setting import Setting
from projections.games.academy.house_rules import rulebook
from projections.games.academy.vocabulary import ELEMENTS, SPECIES, STATS


def values_for(kind: str, setting: Setting) -> Sequence[str]:
    return {"STAT": STATS, "SPECIES": SPECIES, "ELEMENT": ELEMENTS, "SQUAD": rulebook(setting).squads}.get(kind, ())
