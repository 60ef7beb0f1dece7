"""Whom a command is for: some by name, everyone, or those out on an operation."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import frozen

from ledger.entry import Entry
from ledger.errors import InputError
from ledger.events.campaign import ATTENDANCE_STREAM
from ledger.events.character import Approved, Retired
from ledger.events.story import AttendanceMarked
from ledger.timeline import Timeline
from projections.basics.advice import Input, Page, see, unfilled
from projections.basics.names import key_of, pick
from projections.basics.wording import listed
from projections.engine.character import Character, Status
from projections.engine.deeds import Advice, Deciding, Notice
from projections.engine.game import Game, only_a_stash
from projections.engine.situation import Situation
from projections.engine.streams import is_stash, system_of


@frozen
class Who:
    names: Sequence[str] = ()
    everyone: bool = False
    operation: str | None = None
    excepted: Sequence[str] = ()
    # The game that `everyone` means, if not the campaign's first with a player's character.
    game: str | None = None


def gather(
    situation: Situation, who: Who, game: Game[Any] | None = None, *, or_stashes: bool = False
) -> Deciding[list[Character]]:
    """Given a game, all of them must be its own."""
    if not (who.names or who.everyone or who.operation) or (who.everyone and who.operation):
        raise InputError(
            "Say who: one or more names, ",
            Input(Who, "everyone"),
            ", or ",
            Input(Who, "operation", unfilled("NAME")),
            ".",
        )
    if who.game and not who.everyone:
        raise InputError(Input(Who, "game"), " says whom ", Input(Who, "everyone"), " means. Give both, or neither.")
    characters: list[Character] = situation.characters(list(who.names), game)
    for each in characters:
        if is_stash(each.stream) and not or_stashes:
            raise only_a_stash(each.name)
    excepted = {listing.stream for listing in situation.find_each(list(who.excepted), game)}
    left_out: list[str] = []
    if who.everyone:
        everyone = situation.everyone(game or (game_called(situation, who.game) if who.game else party_game(situation)))
        if not (game or who.game):
            yield from _of_other_games(situation, excepted.union(each.stream for each in characters))
        players = [each for each in everyone if not each.npc and each.stream not in excepted]
        absent = absent_now(situation).difference(each.stream for each in characters)
        if names := [each.name for each in players if each.stream in absent and each.status is Status.ACTIVE]:
            left_out.append(f"Left out, absent: {listed(names)}.")
        players = [each for each in players if each.stream not in absent]
        characters += [each for each in players if each.status is Status.ACTIVE]
        if pending := [each.name for each in players if each.status is Status.PENDING]:
            left_out.append(f"Left out, pending approval: {listed(pending)}.")
    if who.operation:
        characters += deployed_on(situation, who.operation)
    if party := {each.stream: each for each in characters if each.stream not in excepted}:
        yield from map(Notice, left_out)
        return list(party.values())
    raise InputError(" ".join([f"That is nobody on {situation.position()[0]}.", *left_out]), *see(Page.ROSTER))


def _of_other_games(situation: Situation, mentioned: set[str]) -> Iterator[Advice]:
    """Nobody is folded for this, which would make a command on one game wait for all the others."""
    if not (systems := _played(situation)[1:]):
        return
    now, turns = situation.position(), Timeline(situation.campaign.log.of_kinds([Approved.kind, Retired.kind])).standing
    is_retired = {each.stream: isinstance(each.event, Retired) for each in turns if each.position < now}
    others = [
        each
        for stream, each in situation.campaign.directory.listings.items()
        if not (stream in mentioned or each.npc or is_stash(stream) or is_retired.get(stream))
        and each.namings[0].position < now
    ]
    for system in systems:
        if names := [each.name_at(now) for each in others if system_of(each.stream) == system]:
            yield Advice(f"Left out, of another game: {listed(names)}. For them: ", Input(Who, "game", system))


def session_of(situation: Situation) -> int | None:
    replaced = situation.circumstances.replace
    return situation.timing.session_for(
        situation.campaign.entry(replaced) if replaced else None, situation.position()[0]
    )


def absent_now(situation: Situation) -> set[str]:
    """Their streams, where the command lands."""
    if not (marks := situation.campaign.timeline(ATTENDANCE_STREAM).standing):
        return set()
    position = situation.position()
    return absent_from(session_of(situation), (entry for entry in marks if entry.position < position))


def absent_from(session: int | None, marks: Iterable[Entry]) -> set[str]:
    absent = set[str]()
    for entry in marks:
        if session and entry.session == session and isinstance(event := entry.event, AttendanceMarked):
            absent = absent.union(event.names) if event.is_absent else absent.difference(event.names)
    return absent


def party_game(situation: Situation) -> Game[Any]:
    return situation.setting.game((_played(situation) or situation.setting.systems)[0])


def _played(situation: Situation) -> list[str]:
    """The games that have a player's character, in the campaign's order."""
    listings = situation.campaign.directory.listings.values()
    played = {system_of(each.stream) for each in listings if not (each.npc or is_stash(each.stream))}
    return [system for system in situation.setting.systems if system in played]


def game_called(situation: Situation, name: str) -> Game[Any]:
    games = situation.setting.games
    titled = [game for game in games if key_of(game.title) == key_of(name)]
    return (
        titled[0] if titled else situation.setting.game(pick("-".join(name.split()), situation.setting.systems, "game"))
    )


def in_every_game(situation: Situation) -> list[Character]:
    listed_systems = set(map(system_of, situation.campaign.directory.listings))
    systems = [system for system in situation.setting.systems if system in listed_systems]
    return [each for system in systems for each in situation.everyone(situation.setting.game(system))]


def deployed_on(situation: Situation, name: str) -> list[Character]:
    deployed = [(each.operation, each) for each in in_every_game(situation) if each.operation]
    wanted = pick(name, dict(deployed), "operation under way called")
    return [each for operation, each in deployed if key_of(operation) == key_of(wanted)]
