"""Starting, joining, leaving and ending a fight."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from ledger.advice import Blank, Option, Step
from ledger.codec import CONVERTER
from ledger.entry import Entry, Marks
from ledger.errors import InputError
from ledger.events import EMPTY
from ledger.events.fights import (
    EnteredFight,
    FightEnded,
    FightJoined,
    FightOpened,
    FightStarted,
    FoeAppeared,
    LeftFight,
)
from projections.basics import limits
from projections.basics.names import key_of
from projections.engine.character import Character, Status
from projections.engine.deeds import Deed, Part
from projections.engine.directory import foe_name, foe_stream
from projections.engine.draft import Draft
from projections.engine.fights import RecordedFight, fights_of, open_fight, stream_of_gm
from projections.engine.game import Game
from projections.engine.setting import Definition
from projections.fights.awards import worth_of_the_fallen
from projections.fights.bestiary import MOST_FOES, Counts, games_with, kinds_called, made_up, names_for
from projections.fights.fight import Fight
from projections.fights.fighting import fighting_in
from projections.fights.finding import combatants_called, fight_in
from projections.fights.foes import Foe
from projections.fights.turns import passing_on
from projections.mechanics.counters import shares
from projections.mechanics.party import Who, gather, party_game


class Newcomers(NamedTuple):
    party: Sequence[str] = ()
    against: Sequence[str] = ()
    foes: Counts = ()
    # Of a foe that is made up on the spot.
    values: Mapping[str, str] = EMPTY


def start(draft: Draft, who: Newcomers, title: str | None = None) -> list[Deed]:
    replaced, under_way = draft.previous(FightStarted), open_fight(draft.campaign)
    if under_way and not replaced and not draft.timing.place_for(None, 0):
        raise InputError(
            f"The fight of entry {under_way.start.seq} is still open. Add to it with ",
            Step("fight join"),
            ", or finish it with ",
            Step("fight end"),
            ".",
        )
    if not (who.foes or who.against):
        raise InputError(
            "Say what they fight: ", Option("foe", Blank("KIND")), " or ", Option("against", Blank("NAME")), "."
        )
    game, stream = _game_of(draft, who), replaced.fight if replaced else f"fight-{draft.first_seq}"
    fighting_in(game)
    if not who.party:
        everyone = gather(draft, Who(everyone=True, excepted=who.against), game)
        who = who._replace(party=[each.name for each in everyone])
    title = title and limits.checked_name(title)
    mustered, parts = _muster(draft, stream, title, game, who, ())
    started = FightStarted(**mustered, system=game.system, title=title)
    # A replacement goes on with the line that tells whose fight it is.
    gm = next((each.stream for each in draft.predecessors() if isinstance(each.event, FightOpened)), None)
    opening = Part(gm or stream_of_gm(draft.campaign.author), FightOpened(stream))
    parts = [Part(stream, started), opening, *parts]
    return [Deed((*parts, *_first_turn(draft, parts)))]


def _game_of(draft: Draft, who: Newcomers) -> Game[Any]:
    if named := [*who.party, *who.against]:
        return draft.character(named[0]).game
    games, usual = [] if who.values else games_with(who.foes[0][0], draft.setting), party_game(draft)
    return usual if usual in games or not games else games[0]


def _muster(
    draft: Draft,
    fight: str,
    title: str | None,
    game: Game[Any],
    who: Newcomers,
    present: Sequence[str],
    met: Sequence[Definition] = (),
) -> tuple[dict[str, Any], list[Part]]:
    """Characters join in the order of their enrollment, and then foes in the order given."""
    characters: list[Character] = draft.characters([*who.party, *who.against], game)
    if foe := next((each for each in characters if foe_name(each.stream)), None):
        raise InputError(f"{foe.name} is a foe. To bring in another, give ", Option("foe", Blank("KIND")), ".")
    party, against = characters[: len(who.party)], characters[len(who.party) :]
    entering = {each.stream: EnteredFight(fight, each in against, title) for each in characters}
    parts = [Part(stream, entering[stream]) for stream in draft.campaign.directory.listings if stream in entering]

    setting = draft.setting
    kinds = made_up(who.foes, who.values, game, setting) if who.values else kinds_called(who.foes, game, setting, met)
    foes = [name for stream in present if (name := foe_name(stream))]
    if len(foes) + sum(number for _, number in kinds) > MOST_FOES:
        raise InputError(f"A fight can have {MOST_FOES} foes in all. Run the rest as another fight.")
    taken = {key_of(each.name) for each in draft.campaign.directory.listings.values()}
    taken.update(key_of(each) for name in foes for each in (name, f"{name} 1"))
    former = [name for entry in draft.predecessors() if (name := foe_name(entry.stream))]
    for kind, number in kinds:
        for name in names_for(kind.name, number, taken, former):
            appeared = FoeAppeared(fight, name, CONVERTER.unstructure(kind))
            parts.append(Part(foe_stream(game.system, fight, name), appeared))
    return {
        "fight": fight,
        "streams": tuple(part.stream for part in parts),
        "party": tuple(each.name for each in party),
        "against": tuple(each.name for each in against),
        "foes": {kind.name: number for kind, number in kinds},
        "values": dict(who.values),
    }, parts


def _first_turn(draft: Draft, parts: Sequence[Part]) -> list[Part]:
    """The fight is played as if it were recorded, to see whose effects act first."""
    where = draft.position()
    marks = Marks(where[1][:-1], draft.first_seq)
    start = Entry(0, parts[0].stream, where[0], parts[0].event, marks=marks)
    entries = {
        stream: [Entry(index, stream, where[0], event, marks=marks)] for index, (stream, event) in enumerate(parts)
    }
    fight = Fight(
        RecordedFight(start.stream, [start]),
        draft.campaign.setting_history,
        lambda stream, _: (draft.folded(stream), entries[stream]),
        where,
    )
    return list(fight.starts_of_turns())


def join(draft: Draft, who: Newcomers) -> list[Deed]:
    if not (who.party or who.against or who.foes):
        raise InputError(
            "Say who joins: a NAME, ", Option("foe", Blank("KIND")), " or ", Option("against", Blank("NAME")), "."
        )
    fight, recorded = fight_in(draft)
    own = {entry.stream for entry in draft.predecessors()}
    present = [stream for stream in recorded.streams if stream not in own]
    met = [
        cast(Definition, cast(Foe, each.character).kind) for each in fight.everyone.values() if foe_name(each.stream)
    ]
    mustered, parts = _muster(draft, fight.stream, fight.started.title, fight.game, who, present, met)
    return [Deed((Part(fight.stream, FightJoined(**mustered)), *parts))]


def leave(draft: Draft, names: Sequence[str]) -> list[Deed]:
    fight, _ = fight_in(draft)
    parts = [Part(each.stream, LeftFight(fight.stream)) for each in combatants_called(fight, names)]
    for part in parts:
        fight.take(part)
    return [*(Deed((part,)) for part in parts[:-1]), Deed((parts[-1], *passing_on(draft, fight)))]


def end(draft: Draft, award: bool = False) -> list[Deed]:
    """The award is the XP of the foes that are down, split among those on the party's side who are still in it."""
    if award and not draft.is_past and (last := next(fights_of(draft.campaign), None)) and last.end:
        raise InputError("Your last fight is over. To give its award: ", Step("amend", last.end.seq, award=True))
    fight, recorded = fight_in(draft)
    if recorded.end and not draft.previous(FightEnded):
        raise InputError(
            f"That fight ends with entry {recorded.end.seq}. To end it sooner, move that with ", Step("redate"), "."
        )
    parts = [Part(each.stream, LeftFight(fight.stream, True)) for each in fight.combatants if not foe_name(each.stream)]
    xp = None
    if award:
        party = [
            each.stream for each in fight.combatants if not each.is_against and each.character.status is Status.ACTIVE
        ]
        xp = worth_of_the_fallen(fight) if party else 0
        if xp:
            parts += [deed.parts[0] for deed in shares(draft, party, {"XP": xp}, split=True)]
            draft.notices += [f"Left over: {xp % len(party):,} XP."] * bool(xp % len(party))
        else:
            draft.notices.append("There is no XP to award: no foe that is down is worth any.")
    return [Deed((Part(fight.stream, FightEnded(fight.stream, xp)), *parts))]
