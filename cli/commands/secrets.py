"""What the players may know."""

import re
from typing import Annotated

from cli.invocation import options
from cli.invocation.options import Character, name, switch
from projections.basics.names import match
from projections.engine.campaign import Campaign
from projections.mechanics.secrecy import Hide, Reveal
from projections.story.noting import RevealNote

Effect = Annotated[
    str | None, name("[EFFECT]", "One of their effects, or a secret item or ability, instead of the character.")
]


def reveal(
    campaign: Campaign,
    subject: Annotated[str, options.character(about="The character, or the number N of a secret note.")],
    effect: Effect = None,
    as_player: Annotated[bool, switch("--as-player", "It is a player's character from now on, and no NPC.")] = False,
    without_sheet: Annotated[
        bool, switch("--without-sheet", "Show the name and descriptions, but no numbers, gear or history.")
    ] = False,
) -> Reveal | RevealNote:
    """Show players something secret: an NPC, a hidden foe, an effect, what an item does, or a note.

    registrar reveal Bandit
    registrar reveal "Instructor Hale" --without-sheet
    registrar reveal Zoë "Marsh Fever"
    registrar reveal 57
    """
    # A character may be called by a number, such as 47, and a note's number must never reveal Agent 47.
    is_a_name = match(subject, (each.name for each in campaign.directory.fitting(subject)))
    if re.fullmatch("[0-9]{1,12}", subject) and not (is_a_name or effect or as_player or without_sheet):
        return RevealNote(int(subject))
    return Reveal(subject, effect, as_player, without_sheet)


def hide(character: Character, effect: Effect = None) -> Hide:
    """Keep a character, a foe or a running effect from the players.

    registrar hide Mira Blessed
    """
    return Hide(character, effect)
