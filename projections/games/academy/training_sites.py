"""What a cadet can do only at a training site."""

from ledger.events.careers import AbilityLearned
from ledger.events.holdings import Bought
from projections.basics.violations import Violation, Violations
from projections.engine.registry import Subject
from projections.games.academy.cadet import Cadet
from projections.games.academy.house_rules import BUY_AT_SITES, LEARN_AT_SITES
from projections.mechanics.places import arrival, told_deployment, which_entry


def must_be_in_training(cadet: Cadet, verb: str) -> Violations:
    way_out = f"{which_entry(cadet.deployment)}Record the arrival first: ", arrival(cadet)
    if cadet.deployment:
        yield Violation(
            "mid-operation", f"{cadet.name} cannot {verb} while {told_deployment(cadet.deployment)}.", way_out
        )
    if not cadet.is_at_a_site:
        where = f"{cadet.site} is not open as one on {cadet.date}" if cadet.site else "is not at one"
        yield Violation("training-site", f"{cadet.name} needs a training site to {verb}, and {where}.", way_out)


def _is_where_the_house_rules_want(cadet: Cadet, event: AbilityLearned | Bought) -> Violations:
    rule, verb = (BUY_AT_SITES, "buy") if isinstance(event, Bought) else (LEARN_AT_SITES, "learn")
    if cadet.setting[rule]:
        yield from must_be_in_training(cadet, verb)


SUBJECT = Subject(checks=[_is_where_the_house_rules_want])
