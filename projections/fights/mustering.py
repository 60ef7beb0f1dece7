"""Starting, joining and leaving a fight."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from attrs import evolve

from ledger.codec import CONVERTER
from ledger.entry import Entry, Marks
from ledger.errors import InputError
from ledger.events.fights import (
    ChangedSides,
    EnteredFight,
    FightJoined,
    FightOpened,
    FightStarted,
    FoeAppeared,
    LeftFight,
    Muster,
)
from projections.basics import limits
from projections.basics.advice import Input, unfilled
from projections.basics.names import key_of
from projections.engine.character import Character
from projections.engine.deeds import Advice, Deciding, Decision, Deed, Notice, Part, deed
from projections.engine.fights import RecordedFight, open_fight, recorded_fight
from projections.engine.game import Definition, Game
from projections.engine.recall import again_in_place
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.streams import fight_stream, foe_name, foe_stream, stream_of_gm
from projections.fights.bestiary import MOST_FOES, games_with, kinds_called, made_up, names_for
from projections.fights.commands import EndFight, JoinFight, LeaveFight, Newcomers, StartFight
from projections.fights.fight import Fight
from projections.fights.finding import combatants_called, fight_in
from projections.fights.foes import Foe
from projections.fights.initiative import with_initiative
from projections.fights.turns import passing_on
from projections.mechanics.party import Who, a_few, at_the_table, gather, party_game, with_players_named
from projections.mechanics.secrecy import Hide

M = TypeVar("M", bound=Muster)


def start(situation: Situation, command: StartFight) -> Decision:
    who, title = evolve(command, party=with_players_named(situation, command.party)), command.title
    replaced, under_way = situation.previous(FightStarted), open_fight(situation.campaign)
    if under_way and not replaced and not situation.timing.place_for(None, 0):
        raise InputError(
            f"The fight of entry {under_way.start.seq} is still open. Add to it with ",
            JoinFight,
            ", or finish it with ",
            EndFight,
            ".",
        )
    if not (who.foes or who.against):
        yield Advice("Nobody is against them yet. To bring in foes: ", JoinFight(foes=unfilled("KIND")))
    game, stream = _game_of(situation, who), replaced.fight if replaced else fight_stream(situation.first_seq)
    if not game.has_fights:
        raise InputError(f"{game.title} has no rules for fights.")
    if not who.party:
        everyone = yield from gather(situation, Who(everyone=True, excepted=who.against), game)
        who = evolve(who, party=[each.name for each in everyone])
    elif not replaced:
        named = {each.stream for each in situation.find_each([*who.party, *who.against])}
        if left_out := [each.name for each in at_the_table(situation, game) if each.stream not in named]:
            yield Notice(f"Left out of the fight: {a_few(left_out)}.")
    # Effects go on for somebody who is down, except in a fight that format 2 started.
    lingers = replaced.lingers if replaced else True
    title = title and limits.checked_name(title)
    empty = FightStarted(fight=stream, streams=(), system=game.system, title=title, lingers=lingers)
    started, parts = _muster(situation, empty, empty, game, who, ())
    parts = with_initiative(situation, game, parts, who.initiative)
    # A replacement goes on with the line that tells whose fight it is.
    gm = next((each.stream for each in situation.predecessors() if isinstance(each.event, FightOpened)), None)
    opening = Part(gm or stream_of_gm(situation.campaign.author), FightOpened(stream))
    parts = [Part(stream, started), opening, *parts]
    yield Deed((*parts, *_first_turn(situation, parts)))


def _game_of(situation: Situation, who: Newcomers) -> Game[Any]:
    if named := [*who.party, *who.against]:
        return situation.character(named[0]).game
    games, usual = (
        [] if who.values or not who.foes else games_with(who.foes[0][0], situation.setting),
        party_game(situation),
    )
    return usual if usual in games or not games else games[0]


def _muster(
    situation: Situation,
    started: FightStarted,
    empty: M,
    game: Game[Any],
    who: Newcomers,
    present: Sequence[str],
    met: Sequence[Definition] = (),
) -> tuple[M, list[Part]]:
    """Fills in an event that has nobody yet. Characters join in the order of enrollment, and then the foes."""
    fight, title, lingers = started.fight, started.title, started.lingers
    characters: list[Character] = situation.characters([*who.party, *who.against], game)
    if foe := next((each for each in characters if foe_name(each.stream)), None):
        raise InputError(
            f"{foe.name} is a foe. To bring in another, give ", Input(StartFight, "foes", unfilled("KIND")), "."
        )
    for character in characters:
        _require_not_left_behind(situation, character)
    party, against = characters[: len(who.party)], characters[len(who.party) :]
    entering = {each.stream: EnteredFight(fight, each in against, title, lingers) for each in characters}
    parts = [Part(stream, entering[stream]) for stream in situation.campaign.directory.listings if stream in entering]

    setting = situation.setting
    kinds = made_up(who.foes, who.values, game, setting) if who.values else kinds_called(who.foes, game, setting, met)
    foes = [name for stream in present if (name := foe_name(stream))]
    if len(foes) + sum(number for _, number in kinds) > MOST_FOES:
        raise InputError(f"A fight can have {MOST_FOES} foes in all. Run the rest as another fight.")
    taken = {key_of(each.name) for each in situation.campaign.directory.listings.values()}
    taken.update(key_of(each) for name in foes for each in (name, f"{name} 1"))
    if who.hidden and not kinds:
        raise InputError(Input(type(who), "hidden"), " is for foes. To hide a character: ", Hide(unfilled("NAME")))
    # Leaving the switch out of a correction must not give them away.
    were_hidden = any(isinstance(each.event, Muster) and each.event.hidden for each in situation.predecessors())
    hidden = bool(kinds) and (who.hidden or were_hidden)
    former = [name for entry in situation.predecessors() if (name := foe_name(entry.stream))]
    for kind, number in kinds:
        for name in names_for(kind.name, number, taken, former):
            appeared = FoeAppeared(fight, name, CONVERTER.unstructure(kind), hidden, lingers)
            parts.append(Part(foe_stream(game.system, fight, name), appeared))
    mustered = evolve(
        empty,
        streams=tuple(part.stream for part in parts),
        party=tuple(each.name for each in party),
        against=tuple(each.name for each in against),
        foes={kind.name: number for kind, number in kinds},
        values=dict(who.values),
        hidden=hidden,
    )
    return mustered, parts


def _require_not_left_behind(situation: Situation, character: Character) -> None:
    """A correction of format 2 could leave somebody in a fight after its end."""
    earlier = recorded_fight(situation.campaign, character.fight) if character.fight else None
    if earlier and earlier.end and earlier.end.position < situation.position():
        raise InputError(
            f"{character.name} was left in the fight that ended with entry {earlier.end.seq}. To end it for them too: ",
            again_in_place(situation.campaign, [earlier.end]),
        )


def _first_turn(situation: Situation, parts: Sequence[Part]) -> list[Part]:
    """The fight is played as if it were recorded, to see whose effects act first."""
    where = situation.position()
    marks = Marks(where[1][:-1], situation.first_seq)
    start = Entry(0, parts[0].stream, where[0], parts[0].event, marks=marks)
    entries = {
        stream: [Entry(index, stream, where[0], event, marks=marks)] for index, (stream, event) in enumerate(parts)
    }
    recorded = RecordedFight(start.stream, [start])
    fight = Fight(recorded, situation.campaign.setting_history, map(situation.folded, recorded.streams))
    return list(fight.replay(entries[stream] for stream in recorded.streams).at(where).starts_of_turns())


def join(situation: Situation, command: JoinFight) -> Decision:
    if not (command.party or command.against or command.foes):
        raise InputError(
            "Say who joins: a NAME, ",
            Input(StartFight, "foes", unfilled("KIND")),
            " or ",
            Input(StartFight, "against", unfilled("NAME")),
            ".",
        )
    fight, recorded = fight_in(situation)
    party = yield from _changing_sides(situation, fight, command.party, is_against=False)
    against = yield from _changing_sides(situation, fight, command.against, is_against=True)
    if not (party or against or command.foes or command.values or command.hidden or command.initiative):
        return
    command = evolve(command, party=party, against=against)
    own = {entry.stream for entry in situation.predecessors()}
    present = [stream for stream in recorded.streams if stream not in own]
    met = [
        cast(Definition, cast(Foe, each.character).kind) for each in fight.everyone.values() if foe_name(each.stream)
    ]
    empty = FightJoined(fight=fight.stream, streams=())
    joined, parts = _muster(situation, fight.started, empty, fight.game, command, present, met)
    parts = with_initiative(situation, fight.game, parts, command.initiative, fight.everyone.values())
    if not parts:
        raise InputError("Nobody new joins, so those options have nobody to apply to. Leave them out.")
    yield Deed((Part(fight.stream, joined), *parts))


def _changing_sides(
    situation: Situation, fight: Fight, names: Sequence[str], *, is_against: bool
) -> Deciding[list[str]]:
    """Returns the others, who are not yet in the fight or are on that side already."""
    opposed, others = {each.stream for each in fight.combatants if each.is_against != is_against}, []
    for name, listing in zip(names, situation.find_each(list(names)), strict=True):
        if listing.stream in opposed:
            yield deed(listing.stream, ChangedSides(fight.stream, is_against))
        else:
            others.append(name)
    return others


def leave(situation: Situation, command: LeaveFight) -> Decision:
    fight, _ = fight_in(situation)
    parts = [Part(each.stream, LeftFight(fight.stream)) for each in combatants_called(fight, command.names)]
    for part in parts:
        fight.take(part)
    return [*(Deed((part,)) for part in parts[:-1]), Deed((parts[-1], *passing_on(situation, fight)))]


SUBJECT = Subject(
    handlers=[start, join, leave],
)
