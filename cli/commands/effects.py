"""Effects, on a character of any game."""

from datetime import date
from typing import Annotated

from cli.invocation.options import (
    AnyCharacters,
    Pair,
    day,
    name,
    number,
    option,
    pair,
    switch,
    whole,
)
from cli.invocation.party import Party
from cli.invocation.reading import Form, Reading
from cli.terminal.tables import answer
from projections.mechanics.effects import AddEffect, EndEffect, on_sheet

Effect = Annotated[str, name("EFFECT", "The effect's name.")]


def effect_add(
    who: Party,
    effect: Effect,
    modifiers: Annotated[
        list[Pair] | None, option("--mod", "KEY=N", pair("CON=+2", whole()), "A modifier. Repeatable.")
    ] = None,
    until: Annotated[date | None, day("--until", "Its last day.")] = None,
    secret: Annotated[bool, switch("--secret", "Players see neither it nor what it does to the numbers.")] = False,
    turns: Annotated[int | None, number("--turns", "In a fight, it ends after this many of their turns.", 1)] = None,
    each_turn: Annotated[
        list[Pair] | None,
        option(
            "--each-turn",
            "POOL=N",
            pair("HP=-2", whole()),
            "Change a pool as each of their turns starts: HP=-2. Repeatable.",
        ),
    ] = None,
    days: Annotated[int | None, number("--days", "It ends after this many days on the story's clock.", 1)] = None,
    skips_turns: Annotated[bool, switch("--skips-turns", "In a fight, they lose their turns.")] = False,
    absorbs: Annotated[
        list[Pair] | None,
        option(
            "--absorbs", "POOL=N", pair("HP=5", whole(1)), "It takes this much damage first, then ends. Repeatable."
        ),
    ] = None,
) -> AddEffect:
    """Put an effect on characters: one from the catalog, or one that you describe. Adding it again renews it.

    registrar effect add Mira Blessed --mod CON=+2 --until 2026-02-07
    """
    return AddEffect(
        who, effect, modifiers or (), until, secret, turns, each_turn or (), days, skips_turns, absorbs or ()
    )


def effect_end(who: Party, effect: Effect) -> EndEffect:
    """End an effect.

    registrar effect end Mira Blessed
    """
    return EndEffect(who, effect)


def effect_list(view: Reading, names: AnyCharacters = None, *, form: Form) -> None:
    """List the effects that characters are under. The board has those of foes.

    registrar effect list
    """
    rows = [
        {"character": character.name, "effect": each.name, "details": each.details}
        for character in map(view.character, view.streams(names or ()))
        for each in on_sheet(character)
    ]
    answer(form, "effects", {"character": "Who", "effect": "Effect", "details": "Details"}, rows, "No effects.")
