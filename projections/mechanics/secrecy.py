"""Revealing and hiding a character, or one of their effects."""

from ledger.advice import Option, Step, see
from ledger.errors import InputError
from ledger.events.character import Hidden, Revealed
from projections.basics.violations import Violations
from projections.engine.character import SHARED_RULES, Character
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.mechanics.effects import known_effect, must_be_under


def reveal(draft: Draft, name: str, effect: str | None = None, as_player: bool = False) -> list[Deed]:
    character: Character = draft.character(name)
    if effect and as_player:
        raise InputError("An effect cannot become a player's character. Leave out ", Option("as_player"), ".")
    effect = effect and known_effect([character], effect)
    if not (_is_secret(character, effect) or (as_player and character.npc)):
        raise InputError(f"{effect or character.name} is no secret on {character.date}.", *see("sheet", character.name))
    if effect and character.hidden:
        draft.notices.append(f"{character.name} is still hidden, so players see nothing yet.")
    return [deed(character.stream, Revealed(effect, as_player))]


def hide(draft: Draft, name: str, effect: str | None = None) -> list[Deed]:
    character: Character = draft.character(name)
    if _is_secret(character, effect := effect and known_effect([character], effect)):
        raise InputError(f"{effect or character.name} is already secret on {character.date}.")
    return [deed(character.stream, Hidden(effect))]


def _is_secret(character: Character, effect: str | None) -> bool:
    running = effect and character.effect_called(effect)
    return bool(running and running.secret) if effect else character.hidden


@SHARED_RULES.check
def _has_the_effect(character: Character, event: Revealed | Hidden) -> Violations:
    yield from must_be_under(character, event.effect) if event.effect else ()


@SHARED_RULES.apply
def _show_or_hide(character: Character, event: Revealed | Hidden, seq: int) -> None:
    is_secret = isinstance(event, Hidden)
    if event.effect:
        named = character.effect_called(event.effect)
        character.effects = tuple(
            each._replace(secret=is_secret) if each is named else each for each in character.effects
        )
    else:
        character.hidden = is_secret
        character.npc &= not (isinstance(event, Revealed) and event.as_player)


@tell.register
def _told(event: Revealed | Hidden) -> str:
    done = "hidden from" if isinstance(event, Hidden) else "revealed to"
    as_player = ", as a player's character" if isinstance(event, Revealed) and event.as_player else ""
    return f"had the effect {event.effect} {done} the players" if event.effect else f"was {done} the players{as_player}"


@step_of.register
def _step(event: Revealed | Hidden) -> Step:
    return (
        Step("hide", event.effect)
        if isinstance(event, Hidden)
        else Step("reveal", event.effect, as_player=event.as_player)
    )
