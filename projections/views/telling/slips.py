"""A name whose spelling was put right is told as if it had always been right."""

import re
from collections.abc import Iterable, Mapping

from projections.basics.fields import NAME
from projections.basics.names import nearest, words_of
from projections.views.telling.beats import Happening

# A letter or two apart.
NEAR = 0.8


def slips_in(happenings: Iterable[Happening]) -> dict[str, str]:
    """The right spelling of each name, by the wrong one."""
    right: dict[str, str] = {}
    for old, new in (each.changes[NAME] for each in happenings if _mends_a_slip(each)):
        right = {wrong: new if last == old else last for wrong, last in right.items()} | {old: new}
    return right


def _mends_a_slip(happening: Happening) -> bool:
    """A note on it shows that the GM means it as story."""
    old, new = happening.changes.get(NAME) or (None, None)
    if not (old and new) or len(happening.changes) > 1 or happening.entry.note:
        return False
    return len(words_of(old)) == len(words_of(new)) and bool(nearest(old, [new], NEAR))


def without_slips(happenings: list[Happening], right: Mapping[str, str]) -> list[Happening]:
    if not right:
        return happenings
    # Another character is named only after these words, so an item of a like name is left alone.
    wrong = re.compile(rf"\b(to|from|by|on|hit|struck|missed) ({'|'.join(map(re.escape, right))})(?!\w| [A-Z])")
    return [
        each._replace(
            name=right.get(each.name, each.name),
            phrase=wrong.sub(lambda found: f"{found[1]} {right[found[2]]}", each.phrase),
        )
        for each in happenings
        if not _mends_a_slip(each)
    ]
