"""The words of Battle Values, for Tab."""

from collections.abc import Sequence

from projections.engine.setting import Setting
from projections.games.battle_values.definitions import Power, Tech


def values_for(kind: str, setting: Setting) -> Sequence[str]:
    if kind not in ("ABILITY", "TECH"):
        return []
    return [tech.name for tech in setting.all(Tech)] + [power.name for power in setting.all(Power)]
