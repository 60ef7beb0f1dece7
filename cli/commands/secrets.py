"""What the players may know."""

from typing import Annotated

from cli.invocation.options import Character, name, switch
from cli.invocation.recording import Recording
from projections.characters import secrecy

Effect = Annotated[str | None, name("[EFFECT]", "One of their effects, instead of the character.")]


def reveal(
    draft: Recording,
    character: Character,
    effect: Effect = None,
    as_player: Annotated[bool, switch("--as-player", "It is a player's character from now on, and no NPC.")] = False,
) -> None:
    """Show players an NPC or a secret effect from now on. What came earlier stays secret.

    registrar reveal Bandit
    registrar reveal Zoë "Marsh Fever"
    """
    draft.record(secrecy.reveal(draft, character, effect, as_player))


def hide(draft: Recording, character: Character, effect: Effect = None) -> None:
    """Keep a character or a running effect out of recaps and the site.

    registrar hide Mira Blessed
    """
    draft.record(secrecy.hide(draft, character, effect))
