"""What a character could take next."""

from collections.abc import Iterator
from typing import Annotated

from cli.invocation.options import AsJson, Character, switch
from cli.invocation.reading import Reading
from cli.terminal.output import bold, dim, emit_json, say, wrapped, wrapped_between
from projections.basics.wording import listed
from projections.views.options import Choice, means_of, options_of, sorted_out

INDENT = "  "


def options(
    view: Reading,
    character: Character,
    gm: Annotated[bool, switch("--gm", "Your own copy, including what the catalog marks as secret.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the abilities, classes and gear that are open, and what blocks the rest.

    registrar options Mira
    registrar options Mira --as-of session:2
    """
    found = view.character(view.find(character))
    shelves = options_of(found, view.campaign.setting_history.latest, with_secrets=gm)
    if as_json:
        emit_json({shelf.value: [*map(_json, choices)] for shelf, choices in shelves.items()})
        return
    means = listed(means_of(found))
    say(bold(found.name) + " (secret)" * found.hidden + (means and f" has {means}."))
    for shelf, choices in shelves.items():
        if choices:
            say("\n".join(["", bold(shelf.title()), *_lines(choices)]))
    if not any(shelves.values()):
        say("The catalog offers nothing. Add to it with registrar catalog load FILE.")


def _json(choice: Choice) -> dict[str, object]:
    cost, unit = choice.price or (None, None)
    return {
        "name": choice.name,
        "cost": cost,
        "unit": unit,
        "blocked_by": choice.blocked_by,
        "reasons": [violation.message for violation in choice.violations],
        "with_next_level": choice.comes_with_next_level,
        "level_up_in": choice.needs_class,
        "secret": choice.is_secret,
    }


def _lines(choices: list[Choice]) -> Iterator[str]:
    shelf = sorted_out(choices)
    yield from _row("Open now", [*map(_priced, shelf.open)])
    yield from _row("At level-up", [*map(_priced, shelf.with_next_level)])
    for index, alike in enumerate(shelf.blocked):
        yield from _row("" if index else "Blocked", [*map(_priced, alike)])
        for violation in alike[0].violations:
            yield from map(dim, wrapped(f"{violation.message} [{violation.rule}]", _margin("") + INDENT))
    yield from _row("Known", [each.name + " (secret)" * each.is_secret for each in shelf.known])


def _row(label: str, names: list[str]) -> list[str]:
    return wrapped_between(names, ", ", _margin(label)) if names else []


def _margin(label: str) -> str:
    return f"{INDENT}{label:<13}"


def _priced(choice: Choice) -> str:
    asides = [str(choice.price)] * bool(choice.price) + ["secret"] * choice.is_secret
    asides += [f"with a level in {listed(choice.needs_class, 'or')}"] * bool(choice.needs_class)
    return f"{choice.name} ({', '.join(asides)})" if asides else choice.name
