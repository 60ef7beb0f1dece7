"""Before and after, in words."""

from collections.abc import Iterator
from typing import Any

from projections.views.lines import Change, Changes

LABELS = {"xp": "XP", "jp": "JP", "credits": "Credits", "class_credits": "Class Credits"}
LABELS |= {"class_levels_unassigned": "class levels to assign"}
GROUP_LABELS = {
    "attacks": "{} attack",
    "defense": "{} defense",
    "current": "current {}",
    "base_attack": "{} base attack",
}
# For a field that is simply there or not: what to say when it comes, and when it goes.
COMINGS_AND_GOINGS = {
    "equipped": ("{} equipped", "{} unequipped"),
    "abilities": ("knows {}", "no longer knows {}"),
    "techs": ("knows {}", "no longer knows {}"),
    "effects": ("under {}", "no longer under {}"),
}
PLACES = {"operation": ("on {}", "back from {}"), "site": ("at {}", "left {}"), "card": ("wields {}", "put away {}")}
COUNTS = ("classes", "inventory")
AT_DEBUT = ("level", "xp", "jp", "credits", "HP", "TP")


def label_of(field: str) -> str:
    group, _, name = field.partition(".")
    if group == "cards":
        card, _, key = name.rpartition(".")
        return f"{card} {key.replace('_', ' ')}"
    return GROUP_LABELS.get(group, "{}").format(name) if name else LABELS.get(field, field.replace("_", " "))


def value_text(value: Any) -> str:
    return "none" if value is None else f"{value:,}" if type(value) is int else "yes" if value is True else str(value)


def phrases(changes: Changes) -> list[str]:
    name = changes.get("name")
    if name and name.after is None:
        return ["is not in the campaign"]
    if name and name.before is None:
        return [f"{label_of(field)} {changes[field].after:,}" for field in AT_DEBUT if field in changes]
    return list(
        dict.fromkeys(phrase for field, change in changes.items() for phrase in _phrase(field, change, changes))
    )


def _phrase(field: str, change: Change, others: Changes) -> Iterator[str]:
    (group, _, name), (before, after) = field.partition("."), change
    card = name.rpartition(".")[0]
    if group in COMINGS_AND_GOINGS:
        yield COMINGS_AND_GOINGS[group][after is None].format(name)
    elif field in PLACES and None in change:
        yield PLACES[field][after is None].format(after or before)
    elif group in COUNTS:
        yield f"{name} {before or 0:,} → {after or 0:,}"
    elif field in AT_DEBUT and before is None:
        yield f"{label_of(field)} starts at {after:,}"
    elif group == "cards" and None in (whole := others.get(f"cards.{card}.critical", Change(0, 0))):
        yield f"{'new' if whole.before is None else 'no'} card {card}"
    elif group in ("attacks", "base_attack") and None in change:
        yield from [f"{label_of(field)} {after:,}"] if after is not None else []
    elif not (group == "current" and others.get(name) == change):
        yield f"{label_of(field)} {value_text(before)} → {value_text(after)}"


def changes_json(changes: Changes) -> dict[str, Any]:
    return {field: {"from": before, "to": after} for field, (before, after) in changes.items()}
