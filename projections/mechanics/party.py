"""Whom an operation is for: some by name, everyone, or those out on an operation."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger.advice import Blank, Option, see
from ledger.errors import InputError
from ledger.events.campaign import ATTENDANCE_STREAM
from ledger.events.character import Approved, Retired
from ledger.timeline import Timeline
from projections.basics.names import key_of, pick
from projections.basics.wording import listed
from projections.engine.character import Character, Status
from projections.engine.draft import Draft
from projections.engine.game import Game
from projections.games import system_of
from projections.story import is_stash, only_a_stash


class Who(NamedTuple):
    names: Sequence[str] = ()
    everyone: bool = False
    operation: str | None = None
    excepted: Sequence[str] = ()
    # The game that `everyone` means, if not the campaign's first with a player's character.
    game: str | None = None


def gather(draft: Draft, who: Who, game: Game[Any] | None = None, *, or_stashes: bool = False) -> list[Character]:
    """Given a game, all of them must be its own."""
    if not (who.names or who.everyone or who.operation) or (who.everyone and who.operation):
        raise InputError(
            "Say who: one or more names, ", Option("all"), ", or ", Option("operation", Blank("NAME")), "."
        )
    if who.game and not who.everyone:
        raise InputError(Option("game"), " says whom ", Option("all"), " means. Give both, or neither.")
    characters: list[Character] = draft.characters(list(who.names), game)
    for each in characters:
        if is_stash(each.stream) and not or_stashes:
            raise only_a_stash(each.name)
    excepted = {listing.stream for listing in draft.find_each(list(who.excepted), game)}
    if who.everyone:
        everyone = draft.everyone(game or (game_called(draft, who.game) if who.game else party_game(draft)))
        if not (game or who.game):
            _tell_of_other_games(draft, excepted.union(each.stream for each in characters))
        players = [each for each in everyone if not each.npc]
        players = _who_came(draft, [each for each in players if each.stream not in excepted], characters)
        characters += [each for each in players if each.status is Status.ACTIVE]
        if pending := [each.name for each in players if each.status is Status.PENDING]:
            draft.notices.append(f"Left out, pending approval: {listed(pending)}.")
    if who.operation:
        characters += deployed_on(draft, who.operation)
    if party := {each.stream: each for each in characters if each.stream not in excepted}:
        return list(party.values())
    raise InputError(" ".join([f"That is nobody on {draft.position()[0]}.", *draft.notices]), *see("roster"))


def _tell_of_other_games(draft: Draft, mentioned: set[str]) -> None:
    """Nobody is folded for this, which would load their game."""
    if not (systems := _played(draft)[1:]):
        return
    now, turns = draft.position(), Timeline(draft.campaign.log.of_kinds([Approved.kind, Retired.kind])).standing
    is_retired = {each.stream: isinstance(each.event, Retired) for each in turns if each.position < now}
    others = [
        each
        for stream, each in draft.campaign.directory.listings.items()
        if not (stream in mentioned or each.npc or is_stash(stream) or is_retired.get(stream))
        and each.namings[0].position < now
    ]
    for system in systems:
        if names := [each.name_at(now) for each in others if system_of(each.stream) == system]:
            draft.advice.append((f"Left out, of another game: {listed(names)}. For them: ", Option("game", system)))


def _who_came(draft: Draft, players: list[Character], named: list[Character]) -> list[Character]:
    if not draft.campaign.timeline(ATTENDANCE_STREAM).standing:
        return players
    from projections.story.attendance import absent_now

    absent = absent_now(draft).difference(each.stream for each in named)
    if names := [each.name for each in players if each.stream in absent and each.status is Status.ACTIVE]:
        draft.notices.append(f"Left out, absent: {listed(names)}.")
    return [each for each in players if each.stream not in absent]


def party_game(draft: Draft) -> Game[Any]:
    return draft.setting.game((_played(draft) or draft.setting.systems)[0])


def _played(draft: Draft) -> list[str]:
    """The games that have a player's character, in the campaign's order."""
    listings = draft.campaign.directory.listings.values()
    played = {system_of(each.stream) for each in listings if not (each.npc or is_stash(each.stream))}
    return [system for system in draft.setting.systems if system in played]


def game_called(draft: Draft, name: str) -> Game[Any]:
    games = draft.setting.games
    titled = [game for game in games if key_of(game.title) == key_of(name)]
    return titled[0] if titled else draft.setting.game(pick("-".join(name.split()), draft.setting.systems, "game"))


def in_every_game(draft: Draft) -> list[Character]:
    listed_systems = set(map(system_of, draft.campaign.directory.listings))
    systems = [system for system in draft.setting.systems if system in listed_systems]
    return [each for system in systems for each in draft.everyone(draft.setting.game(system))]


def deployed_on(draft: Draft, name: str) -> list[Character]:
    deployed = [(each.operation, each) for each in in_every_game(draft) if each.operation]
    wanted = pick(name, dict(deployed), "operation under way called")
    return [each for operation, each in deployed if key_of(operation) == key_of(wanted)]
