"""Random campaigns, played against an independent model. CAMPAIGNS=500 plays more, and FIRST_SEED=N others."""

import os
from collections import Counter

from tests.properties.campaigns import PLAYS, Campaigns
from tests.properties.games import BOTH_RULEBOOKS, FIGHTERS_WITH_GOLD

FIRST_SEED = int(os.environ.get("FIRST_SEED", 0))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("CAMPAIGNS", 18)))


def played(game, folder, seeds=SEEDS):
    """All that the campaigns met, which must include every play."""
    met = set(sum(map(Campaigns(game, folder).play, seeds), Counter()))
    assert met >= {play.__name__ for play in PLAYS} | {"a cascade", "a ruling", "--before"}
    assert met >= {f"pointed at a {state} Version" for state in ("standing", "superseded", "voided")}
    assert met >= {f"pointed at a standing {correction}" for correction in ("Void", "Move")}
    return met


def test_cadets_and_fighters(tmp_path):
    met = played(BOTH_RULEBOOKS, tmp_path)
    assert met >= {kind.command for theme in BOTH_RULEBOOKS.themes for kind in theme}
    assert met >= {"mid-operation", "training-site", "one-class-level", "no-class-credits", "not-owned"}
    assert met >= {"not-enough-xp", "not-enough-jp", "not-enough-credits", "level-sequence"}


def test_fighters_with_gold(tmp_path):
    met = set().union(*map(Campaigns(FIGHTERS_WITH_GOLD, tmp_path).play, SEEDS[: len(SEEDS) // 6]))
    assert met >= {"award", "give", "buy", "void", "replace", "amend", "redate", "not-enough-gold"}
