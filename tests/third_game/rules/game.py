"""Lighthouse, as the ledger sees it."""

from ledger.advice import Step
from projections.engine.character import Role
from projections.engine.game import Counter, Game
from tests.third_game.rules.keeper import NERVE, OIL, RULES, Keeper, explain, fields, sheet
from tests.third_game.rules.lamps import LAMP_COST

GAME = Game(
    system="lighthouse",
    title="Lighthouse",
    member=Role(noun="keeper", blank=Keeper, rules=RULES, sheet=sheet, fields=fields, explain=explain),
    joining=Step("keeper hire"),
    counters=(Counter(OIL, is_spent=True),),
    pools=(NERVE,),
    house_rules=(LAMP_COST,),
)


def build(system, rulebook):
    return GAME
