"""Revealing and hiding a character, or one of their effects."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from attrs import frozen

from ledger.entry import Entry, end_of
from ledger.errors import InputError
from ledger.events.character import EffectAdded, Hidden, Revealed
from ledger.timeline import TimelineOf
from projections.basics.advice import Command, Input, Look, Page, see
from projections.basics.names import key_of, match, pick
from projections.basics.violations import Violations
from projections.engine.character import Character
from projections.engine.commands import Void
from projections.engine.cursors import split
from projections.engine.deeds import Deciding, Decision, Notice, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.streams import foe_name
from projections.mechanics.effects import must_be_under
from projections.mechanics.exposure import Exposure, exposure_after
from projections.mechanics.secret_things import effect_given_by, is_kept_secret, secret_things_of


@frozen
class Reveal(Command):
    subject: str
    effect: str | None = None
    as_player: bool = False
    without_sheet: bool = False


def reveal(situation: Situation, command: Reveal) -> Decision:
    character: Character = situation.character(command.subject)
    if command.effect and command.as_player:
        raise InputError("An effect cannot become a player's character. Leave out ", Input(Reveal, "as_player"), ".")
    if command.without_sheet and (command.effect or command.as_player):
        raise InputError(Input(Reveal, "without_sheet"), " introduces an NPC, so give only the name with it.")
    if (is_foe := bool(foe_name(character.stream))) and command.as_player:
        raise InputError(f"{character.name} is a foe, and cannot become a player's character.")
    things = secret_things_of(character) if command.effect else {}
    effect = command.effect and _effect_or_thing(character, command.effect, things)
    if thing := things.get(match(effect or "", things) or ""):
        effect = effect_given_by(thing, character) or (effect if _is_secret(character, effect) else None)
        if is_kept_secret(thing, character):
            yield deed(character.stream, Revealed(thing.name, is_of_a_thing=True), *[Revealed(effect)] * bool(effect))
            return
        effect = effect or thing.name
    event = Revealed(effect, command.as_player, not effect and (command.without_sheet or is_foe))
    character, day = yield from _after_later_changes(situation, character, event)
    if event.without_sheet:
        _require_unknown_to_players(character)
    elif not (_is_secret(character, effect) or (command.as_player and character.npc)):
        raise InputError(
            f"{effect or character.name} is no secret on {character.date}.", *see(Look(Page.SHEET, character.name))
        )
    if effect and character.hidden:
        yield Notice(f"Players do not see {character.name}'s sheet, so they see nothing of it yet.")
    yield deed(character.stream, event, on=day)


def _effect_or_thing(character: Character, text: str, things: Iterable[str]) -> str:
    names = {key_of(name): name for name in (*(each.name for each in character.effects), *things)}
    return pick(text, names.values(), f"effect on {character.name}")


def _require_unknown_to_players(character: Character) -> None:
    if foe_name(character.stream) and character.introduced:
        raise InputError(f"{character.name} is a foe that players see already. They never see a foe's numbers.")
    if character.introduced:
        raise InputError(f"Players know {character.name} already. To show the sheet too: ", Reveal(character.name))
    if not character.hidden:
        raise InputError(f"Players see {character.name}'s sheet. To take that back, first run ", Hide(character.name))


def _is_secret(character: Character, effect: str | None) -> bool:
    running = effect and character.effect_called(effect)
    return bool(running and running.secret) if effect else character.hidden


@frozen
class Hide(Command):
    character: str
    effect: str | None = None


def hide(situation: Situation, command: Hide) -> Decision:
    character: Character = situation.character(command.character)
    things = secret_things_of(character) if command.effect else {}
    effect = command.effect and _effect_or_thing(character, command.effect, things)
    if effect and effect in things and not character.effect_called(effect):
        raise InputError(
            f"What {effect} does is secret until it is revealed. To take a revealing back, use ", Void, "."
        )
    character, day = yield from _after_later_changes(situation, character, Hidden(effect))
    # A blow may have given away one who is hidden in a fight, and they can hide again.
    if _is_secret(character, effect) and (effect or not (character.fight or character.introduced)):
        raise InputError(f"{effect or character.name} is already secret on {character.date}.")
    yield deed(character.stream, Hidden(effect), on=day)


def _after_later_changes(
    situation: Situation, character: Character, event: Revealed | Hidden
) -> Deciding[tuple[Character, date | None]]:
    """Deals with a reveal or hide that is dated after this command, as when two GMs are on different dates.

    A command with no date means now, so it moves to that later date. Returns the character where the command lands, and
    the date if it moved.
    """
    campaign, stream = situation.campaign, character.stream
    standing = campaign.foldable(stream).standing
    later = [
        each
        for each in standing[split(standing, situation.position()) :]
        if isinstance(each.event, Revealed | Hidden) and key_of(each.event.effect or "") == key_of(event.effect or "")
        if all(each.seq != outgoing.seq for outgoing in situation.outgoing(stream))
    ]
    if not later:
        return character, None
    last = later[-1]
    # A reveal in an old session, recorded late, must not undo a hiding that the story has since reached.
    if not situation.is_past and (isinstance(event, Hidden) or last.date > campaign.reading_date):
        return situation.cursors.character_at(campaign, stream, end_of(last.date)), last.date
    if type(last.event) is not type(event):
        state = "hidden" if isinstance(last.event, Hidden) else "shown"
        yield Notice(f"{event.effect or character.name} stays {state}, by entry {last.seq} of {last.date}.")
    return character, None


def is_ever_hidden(timeline: TimelineOf[Any]) -> bool:
    """Whether the stream has, or once had, anything secret other than effects."""
    return not all(isinstance(each.event, EffectAdded) for each in timeline.secretive)


def is_hidden_after(entries: Sequence[Entry]) -> bool:
    """Whether the character's sheet is hidden after these entries."""
    return exposure_after(entries) is not Exposure.SHOWN


def _is_of_a_thing(event: Revealed | Hidden) -> bool:
    return isinstance(event, Revealed) and event.is_of_a_thing


def _has_the_effect(character: Character, event: Revealed | Hidden) -> Violations:
    yield from must_be_under(character, event.effect) if event.effect and not _is_of_a_thing(event) else ()


def _show_or_hide(character: Character, event: Revealed | Hidden, seq: int) -> None:
    is_secret = isinstance(event, Hidden)
    if event.effect and _is_of_a_thing(event):
        character.things_revealed |= {key_of(event.effect)}
    elif event.effect:
        named = character.effect_called(event.effect)
        character.effects = tuple(
            each._replace(secret=is_secret) if each is named else each for each in character.effects
        )
    else:
        character.introduced = isinstance(event, Revealed) and event.without_sheet
        character.hidden = is_secret or character.introduced
        character.npc &= not (isinstance(event, Revealed) and event.as_player)


def _told(event: Revealed | Hidden) -> str:
    done = "hidden from" if isinstance(event, Hidden) else "revealed to"
    if _is_of_a_thing(event):
        return f"had what {event.effect} does revealed to the players"
    if event.effect:
        return f"had the effect {event.effect} {done} the players"
    if isinstance(event, Revealed) and event.without_sheet:
        return "was introduced to the players, without a sheet"
    as_player = ", as a player's character" if isinstance(event, Revealed) and event.as_player else ""
    return f"was {done} the players{as_player}"


def _command(event: Revealed | Hidden, deed: Recalled) -> Command:
    if isinstance(event, Hidden):
        return Hide(deed.name, event.effect)
    return Reveal(deed.name, event.effect, event.as_player, event.without_sheet)


SUBJECT = Subject(
    events=[Revealed, Hidden],
    handlers=[reveal, hide],
    checks=[_has_the_effect],
    applies=[_show_or_hide],
    sentences=[_told],
    commands=[_command],
)
