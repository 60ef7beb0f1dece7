"""A refusal: where, why, and the ways out."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cli.terminal.spelling import spelled
from projections.basics.violations import UNWAIVABLE, Objection, Refused

FIRST_FEW = 3


def _breaks_a_later_entry(objection: Objection) -> bool:
    return bool(objection.recorded) and not objection.violation.stands_alone


def _way_out(objection: Objection) -> str:
    return "" if _breaks_a_later_entry(objection) else spelled(objection.violation.way_out)


def _message(objection: Objection) -> str:
    violation, entry = objection.violation, objection.recorded
    where = f"{objection.where}: " if objection.where else ""
    if entry is None or violation.stands_alone:
        return f"{where}{violation.message}"
    return f"{where}Entry {entry.seq} ({entry.date}, {objection.phrase}) would break: {violation.message}"


def _first_few(objections: Sequence[Objection]) -> Iterator[str]:
    """One slip can break a hundred later entries in the same way, which would scroll the way out off the screen."""
    totals, seen = Counter(each.violation.rule for each in objections), Counter[str]()
    for each in objections:
        rule = each.violation.rule
        seen[rule] += 1
        if seen[rule] <= FIRST_FEW or totals[rule] == FIRST_FEW + 1:
            yield f"{_message(each)} [{rule}]"
        elif seen[rule] == FIRST_FEW + 1:
            yield f"And {totals[rule] - FIRST_FEW:,} more like that, {totals[rule]:,} in all. [{rule}]"


def refusal_text(refusal: Refused) -> str:
    objections = refusal.objections
    lines = list(dict.fromkeys(_first_few(objections)))
    lines += dict.fromkeys(filter(None, map(_way_out, objections)))
    if refusal.can_cascade:
        lines.append("To void the later entries too, add --cascade.")
    elif any(map(_breaks_a_later_entry, objections)):
        lines.append("Correct the later entry first, with registrar amend, void or redate.")
    # A ruling cuts a new gift down to what there is, and cannot do that to one that is recorded.
    firm = [each.recorded.seq for each in objections if each.recorded and each.violation.is_firm]
    if firm:
        lines.append(
            f"No ruling lets a gift be more than its giver has. Make it smaller with registrar amend {firm[0]}."
        )
    can_rule = not firm and not any(each.violation.rule in UNWAIVABLE for each in objections)
    return "\n".join(
        [*lines, "Nothing was recorded." + (' To overrule the book, add --ruling "REASON".' if can_rule else "")]
    )


def refusal_json(refusal: Refused) -> dict[str, object]:
    return {
        "refused": [
            {
                "rule": each.violation.rule,
                "entry": each.recorded.seq if each.recorded else None,
                "message": f"{_message(each)} {_way_out(each)}".strip(),
            }
            for each in refusal.objections
        ]
    }
