"""The words of Battle Values, for Tab."""

from collections.abc import Sequence

from projections.campaign.setting import Setting
from projections.games.battle_values.definitions import Tech


def values_for(kind: str, setting: Setting) -> Sequence[str]:
    return [tech.name for tech in setting.all(Tech)] if kind == "ABILITY" else []
