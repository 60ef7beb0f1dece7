"""Lighthouse, as the ledger sees it."""

from projections.engine.game import Counter, Game, Role
from projections.engine.registry import Ruleset
from projections.mechanics.verbs import LevelUp, Verbs
from tests.third_game.rules import lamps
from tests.third_game.rules.keeper import NERVE, OIL, Keeper, explain, fields, sheet
from tests.third_game.rules.lamps import LAMP_COST, Hire

GAME = Game(
    system="lighthouse",
    title="Lighthouse",
    member=Role(noun="keeper", blank=Keeper, sheet=sheet, fields=fields, explain=explain),
    joining=Hire,
    parts=[Verbs({LevelUp: lamps.light})],
    counters=(Counter(OIL, is_spent=True),),
    pools=(NERVE,),
    house_rules=(LAMP_COST,),
)


RULESET = Ruleset("lighthouse", lambda system, rulebook: GAME, [lamps.SUBJECT], printed_in=__package__)
