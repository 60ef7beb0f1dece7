"""Whom a command is for: some by name, everyone, or those out on an operation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from ledger.errors import InputError
from ledger.events.character import Approved, Retired
from ledger.timeline import Timeline
from projections.basics.advice import Input, Page, see, unfilled
from projections.basics.names import by_words, key_of, only_one, pick, pick_by_words
from projections.basics.wording import counted, listed
from projections.engine.character import Character, Status
from projections.engine.deeds import Advice, Deciding, Notice
from projections.engine.game import Game, only_a_stash
from projections.engine.seating import Seating, seating_of
from projections.engine.situation import Situation
from projections.engine.streams import is_stash, system_of

# A club's other tables are too many to name in every answer.
MOST_NAMED = 6
EVERYONE = ("all", "everyone", "everybody", "party")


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
    """The characters meant. If a game is given, they must all belong to it."""
    if says_everyone(situation, who.names):
        who = evolve(who, names=(), everyone=True)
    who = evolve(who, names=_with_names_joined(situation, who.names))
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
    excepted = {
        listing.stream for listing in situation.find_each(with_players_named(situation, who.excepted, game), game)
    }
    left_out: list[str] = []
    if who.everyone:
        everyone = situation.everyone(game or (game_called(situation, who.game) if who.game else party_game(situation)))
        if not (game or who.game):
            yield from _of_other_games(situation, excepted.union(each.stream for each in characters))
        players = [each for each in everyone if not each.npc and each.stream not in excepted]
        named = {each.stream for each in characters}
        absent, elsewhere = _away(situation, [each for each in players if each.stream not in named])
        if names := [each.name for each in absent if each.status is Status.ACTIVE]:
            left_out.append(f"Left out, absent: {listed(names)}.")
        if names := [each.name for each in elsewhere if each.status is Status.ACTIVE]:
            left_out.append(f"Left out, not at this table: {a_few(names)}.")
        away = {each.stream for each in absent + elsewhere}
        players = [each for each in players if each.stream not in away]
        characters += [each for each in players if each.status is Status.ACTIVE]
        if pending := [each.name for each in players if each.status is Status.PENDING]:
            left_out.append(f"Left out, pending approval: {listed(pending)}.")
    if who.operation:
        characters += deployed_on(situation, who.operation)
    if party := {each.stream: each for each in characters if each.stream not in excepted}:
        yield from map(Notice, left_out)
        return list(party.values())
    raise InputError(" ".join([f"That is nobody on {situation.position()[0]}.", *left_out]), *see(Page.ROSTER))


def _with_names_joined(situation: Situation, words: Sequence[str]) -> list[str]:
    """Mira and Voss are one name, if each alone means Mira Voss."""
    names, fitting = list(words[:1]), situation.campaign.directory.fitting
    for word in words[1:]:
        fits, both = fitting(word), f"{names[-1]} {word}"
        if len(fits) == 1 and key_of(both) in key_of(fits[0].name) and fits == fitting(names[-1]):
            names[-1] = both
        else:
            names.append(word)
    return names


def says_everyone(situation: Situation, names: Sequence[str]) -> bool:
    """Whether the names are just a word such as "all", which is nobody's name."""
    is_the_word = len(names) == 1 and key_of(names[0]) in EVERYONE
    return is_the_word and not situation.campaign.directory.ever_called(names[0])


def _of_other_games(situation: Situation, mentioned: set[str]) -> Iterator[Advice]:
    """Nobody is folded for this, which would make a command on one game wait for all the others."""
    if not (systems := _played(situation)[1:]):
        return
    seating = seating_now(situation, session := session_of(situation))
    now, turns = situation.position(), Timeline(situation.campaign.log.of_kinds([Approved.kind, Retired.kind])).standing
    is_retired = {each.stream: isinstance(each.event, Retired) for each in turns if each.position < now}
    others = [
        each
        for stream, each in situation.campaign.directory.listings.items()
        if not (stream in mentioned or each.npc or is_stash(stream) or is_retired.get(stream))
        and each.namings[0].position < now
        and (not session or seating.sits_at(stream, session))
    ]
    for system in systems:
        if names := [each.name_at(now) for each in others if system_of(each.stream) == system]:
            yield Advice(f"Left out, of another game: {listed(names)}. For them: ", Input(Who, "game", system))


def session_of(situation: Situation, streams: Iterable[str] = ()) -> int | None:
    replaced = situation.circumstances.replace
    return situation.timing.session_for(
        situation.campaign.entry(replaced) if replaced else None, situation.position()[0], streams
    )


def seating_now(situation: Situation, session: int | None) -> Seating:
    """Where the command lands."""
    now, known = situation.position(), situation.campaign.sessions.by_number.get(session or 0)
    return seating_of(situation.campaign, min(known.date, now[0]) if known else now[0], now)


def _away(situation: Situation, players: list[Character]) -> tuple[list[Character], list[Character]]:
    """Those marked absent, and those at another table. Outside a session, only those absent all evening count."""
    seating, day = seating_now(situation, session := session_of(situation)), situation.position()[0]
    tables = [session] if session else [each.number for each in situation.campaign.sessions.on(day)]
    absent, elsewhere = [], []
    for each in players:
        if not any(seating.sits_at(each.stream, table) for table in tables):
            if any(seating.is_absent(each.stream, table) for table in tables):
                absent.append(each)
            elif session:
                elsewhere.append(each)
    return absent, elsewhere


def at_the_table(situation: Situation, game: Game[Any]) -> list[Character]:
    """The players' active characters of this game who are there."""
    players = [each for each in situation.everyone(game) if not each.npc and each.status is Status.ACTIVE]
    away = {each.stream for group in _away(situation, players) for each in group}
    return [each for each in players if each.stream not in away]


def a_few(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= MOST_NAMED else counted(len(names), "character")


def with_players_named(situation: Situation, names: Sequence[str], game: Game[Any] | None = None) -> list[str]:
    """A name that is no character's may be a player's, and then stands for all whom they play."""
    directory, now = situation.campaign.directory, situation.position()
    if not (strangers := [name for name in names if not directory.fitting(name, now)]):
        return list(names)
    played = defaultdict[str, list[str]](list)
    for each in situation.everyone(game) if game else in_every_game(situation):
        if each.status in (Status.ACTIVE, Status.PENDING) and not each.npc and (player := each.profile.get("player")):
            played[key_of(player)].append(each.name)
    players = {name: only_one(name, fits) for name in strangers if (fits := by_words(name, played))}
    return [each for name in names for each in (played[players[name]] if name in players else [name])]


def party_game(situation: Situation) -> Game[Any]:
    return situation.setting.game((_played(situation) or situation.setting.systems)[0])


def _played(situation: Situation) -> list[str]:
    """The games that have a player's character, in the campaign's order, but those at this table first."""
    listings = situation.campaign.directory.listings.values()
    players = [each for each in listings if not (each.npc or is_stash(each.stream))]
    played = {system_of(each.stream) for each in players}
    systems = [system for system in situation.setting.systems if system in played]
    if systems[1:] and (session := session_of(situation)):
        seating = seating_now(situation, session)
        seated = {system_of(each.stream) for each in players if seating.sits_at(each.stream, session)}
        systems.sort(key=lambda system: system not in seated)
    return systems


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
    wanted = pick_by_words(name, dict(deployed), "operation under way called")
    return [each for operation, each in deployed if key_of(operation) == key_of(wanted)]
