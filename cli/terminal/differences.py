"""Where paper sheets and the ledger differ, why they might, and the ways on."""

from collections.abc import Iterator, Sequence

from projections.application.checks.checking import Difference, Disagreement
from projections.application.checks.suspects import Slip, Suspect
from projections.basics.wording import listed

MOST_SUSPECTS = 4
SLIPS = {
    Slip.MISSED: "The paper may have missed {}",
    Slip.COUNTED_TWICE: "The paper may have counted {} twice",
    Slip.LEFT_OUT: "They were left out of {}",
}


def disagreement_json(found: Disagreement) -> dict[str, object]:
    return {"differences": _differences_json(found.differences)} | ({"notices": found.report} if found.report else {})


def disagreement_text(found: Disagreement) -> str:
    return found.where + "\n".join([*found.report, _differences_text(found.differences)])


def _differences_json(differences: Sequence[Difference]) -> list[dict[str, object]]:
    return [
        {
            "character": each.character,
            "field": each.field,
            "paper": each.paper,
            "ledger": each.ledger,
            "suspects": [suspect.seq for suspect in each.suspects if suspect.seq],
        }
        for each in differences
    ]


def _differences_text(differences: Sequence[Difference]) -> str:
    lines = [line for each in differences for line in _lines(each)]
    way_on = "Nothing was recorded. Mend the paper, or correct the ledger."
    if fixed := dict.fromkeys(each.field.label for each in differences if not each.can_be_adjusted):
        return "\n".join([*lines, way_on, f"--adjust is for running totals, and cannot change {listed(fixed, 'or')}."])
    return "\n".join([*lines, f"{way_on} To take the paper's word, add --adjust."])


def _lines(difference: Difference) -> Iterator[str]:
    name, field, paper, ledger, suspects, _ = difference
    gap = f"{abs(paper - ledger):,} {'more' if paper > ledger else 'less'}"
    yield f"{name}: {field.label} is {paper:,} on paper and {ledger:,} in the ledger. The paper has {gap}."
    yield from (f"  {_told(each)}" for each in reversed(suspects[-MOST_SUSPECTS:]))
    if len(suspects) > MOST_SUSPECTS:
        yield f"  And {len(suspects) - MOST_SUSPECTS:,} earlier, which --json lists."
    elif not suspects:
        yield "  No one entry is of that amount."


def _told(suspect: Suspect) -> str:
    what = f"entry {suspect.seq}" if suspect.seq else "this"
    note = f" ({' '.join(suspect.note.split())})" if suspect.note else ""
    return f"{SLIPS[suspect.slip].format(what)}: {suspect.date}, {suspect.phrase}{note}."
