"""A package for each game, with all that is particular to it. This is the one place that lists them."""

from ledger.events import VOCABULARIES

# By the name that a campaign stores. Each package has the modules `events` and `game`, which load when needed.
PACKAGES: dict[str, str] = {}


def register(system: str, package: str) -> None:
    PACKAGES[system] = package
    VOCABULARIES.append(f"{package}.events")


register("academy", "projections.games.academy")
register("battle-values", "projections.games.battle_values")
