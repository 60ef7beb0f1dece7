"""Before and after, in words."""

from collections.abc import Iterator

from projections.basics.fields import CURRENT, NAME, PLAIN, Field, Manner
from projections.views.lines import Change, Changes


def value_text(value: object) -> str:
    return "none" if value is None else f"{value:,}" if type(value) is int else "yes" if value is True else str(value)


def phrases(changes: Changes) -> list[str]:
    name = changes.get(NAME)
    if name and name.after is None:
        return ["is not in the campaign"]
    if name and name.before is None:
        return [
            f"{field.label} {value_text(change.after)}"
            for field, change in changes.items()
            if field.group.manner is Manner.HEADLINE
        ]
    return list(
        dict.fromkeys(phrase for field, change in changes.items() for phrase in _phrase(field, change, changes))
    )


def _phrase(field: Field, change: Change, others: Changes) -> Iterator[str]:
    group, (before, after) = field.group, change
    match group.manner:
        case Manner.PRESENCE if isinstance(after, str) and before is not None:
            yield f"{field.name} ({after})"
        case Manner.PRESENCE:
            yield (group.goes if after is None else group.comes).format(field.name)
        case Manner.PLACE if None in change:
            yield (group.goes if after is None else group.comes).format(after or before)
        case Manner.COUNT:
            yield f"{field.name} {before or 0:,} → {after or 0:,}"
        case Manner.HEADLINE if before is None:
            yield f"{field.label} starts at {after:,}"
        case Manner.PART if None in (whole := others.get(group.field(field.name, group.always), Change(0, 0))):
            yield (group.goes if whole.after is None else group.comes).format(field.name)
        case Manner.PASSING if None in change:
            yield from [f"{field.label} {after:,}"] if after is not None else []
        # A full pool that follows its maximum is no news of its own.
        case _ if group != CURRENT or others.get(PLAIN.field(field.name)) != change:
            yield f"{field.label} {value_text(before)} → {value_text(after)}"


def changes_json(changes: Changes) -> dict[str, dict[str, object]]:
    return {field: {"from": before, "to": after} for field, (before, after) in changes.items()}
