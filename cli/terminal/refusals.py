"""A refusal: where, why, and the ways out."""

from typing import Any

from cli.terminal.spelling import spelled
from projections.rules.findings import UNWAIVABLE, Objection, Refused
from projections.views.lines import plain_line


def _message(objection: Objection) -> str:
    breach, entry = objection.breach, objection.recorded
    where = f"{objection.where}: " if objection.where else ""
    if entry is None:
        return f"{where}{breach.message}"
    return f"{where}Entry {entry.seq} ({entry.date}, {plain_line(entry, None).phrase}) would break: {breach.message}"


def refusal_text(refusal: Refused) -> str:
    objections = refusal.objections
    lines = [f"{_message(each)} [{each.breach.rule}]" for each in objections]
    lines += dict.fromkeys(
        spelled(each.breach.way_out) for each in objections if each.breach.way_out and not each.recorded
    )
    if refusal.can_cascade:
        lines.append("To void the later entries too, add --cascade.")
    elif any(each.recorded for each in objections):
        lines.append("Correct the later entry first, with registrar void or redate.")
    can_rule = not any(each.breach.rule in UNWAIVABLE for each in objections)
    return "\n".join(
        [*lines, "Nothing was recorded." + (' To overrule the book, add --ruling "REASON".' if can_rule else "")]
    )


def refusal_json(refusal: Refused) -> dict[str, Any]:
    return {
        "refused": [
            {
                "rule": each.breach.rule,
                "entry": each.recorded.seq if each.recorded else None,
                "message": f"{_message(each)} {'' if each.recorded else spelled(each.breach.way_out)}".strip(),
            }
            for each in refusal.objections
        ]
    }
