"""A fight as one paragraph, which opens into its turns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, cast

from ledger.entry import Entry
from ledger.events.fights import Acted, EnteredFight, FightJoined, FightStarted, LeftFight, Muster, OfFight, TurnEnded
from ledger.events.holdings import Awarded
from projections.basics.fields import CURRENT
from projections.basics.wording import counted, listed
from projections.engine.campaign import Campaign
from projections.engine.fights import RecordedFight, is_fighting, recorded_fight
from projections.engine.fold import blank, fold
from projections.engine.streams import foe_name
from projections.fights.subjects import foes_text
from projections.views.lines import Change, Line
from projections.views.tale import Aside, Fall, Tale
from projections.views.view import View

MOST_NAMED = 5


def tale_of(view: View, campaign: Campaign, stream: str, *, for_players: bool = False) -> Tale | None:
    recorded = recorded_fight(campaign, stream)
    if recorded is None or not (entries := view.moment.of(recorded.entries)):
        return None
    recorded, history = recorded._replace(entries=entries), view.setting_history
    musters = [each.event for each in campaign.with_names_mended(entries) if isinstance(each.event, Muster)]
    against = [name for each in musters for name in each.against]
    lurking = _lurking(view, campaign, recorded) if for_players else set()
    asides = [
        _aside(f"{listed(foes_text(each.event.foes))} joined", each)
        for each in entries
        if isinstance(each.event, FightJoined) and each.note and all(map(foe_name, each.event.streams))
    ]
    falls, rounds, fates = list[Fall](), dict[int | None, int](), Counter[str]()
    for combatant in recorded.streams:
        listing = campaign.directory.listings.get(combatant)
        if not (foe_name(combatant) or (listing and set(listing.names) & set(against))):
            continue
        if listing and combatant in lurking:
            against = [name for name in against if name not in listing.names]
            continue
        own, start = view.entries(combatant), recorded.start.position
        character = fold(blank(combatant, history), [each for each in own if each.position < start], history)
        for entry in (each for each in own if recorded.is_on_at(each.position)):
            was_down = character.is_down
            if fold(character, [entry], history).is_down and not was_down:
                falls.append(Fall(character.name, entry.position, entry.session))
            if isinstance(entry.event, TurnEnded):
                rounds[entry.session] = max(entry.event.round, rounds.get(entry.session, 0))
            if isinstance(entry.event, LeftFight) and foe_name(combatant):
                asides.append(_aside(f"{character.name} left", entry))
        fates["down" if character.is_down else "standing" if character.fight else "gone"] += 1
    return Tale(
        title=cast(FightStarted, recorded.start.event).title,
        start=recorded.start.position,
        end=recorded.end and recorded.end._replace(gm_note=None),
        streams=frozenset(recorded.streams),
        opponents=[*dict.fromkeys(against), *foes_text(sum((Counter(each.foes) for each in musters), Counter[str]()))],
        falls=falls,
        asides=sorted(asides, key=lambda aside: aside.position),
        down=fates["down"],
        gone=fates["gone"],
        standing=fates["standing"],
        rounds=rounds,
    )


def _aside(text: str, entry: Entry) -> Aside:
    return Aside(text, entry.note, entry.position, entry.session)


def _lurking(view: View, campaign: Campaign, recorded: RecordedFight) -> set[str]:
    """The hidden characters who have had no part in any deed that players saw."""
    secrets = campaign.secrets
    own = {
        stream: [each for each in view.entries(stream) if recorded.is_on_at(each.position)]
        for stream in recorded.streams
        if not foe_name(stream)
    }
    dealings = [each for entries in own.values() for each in entries if not isinstance(each.event, OfFight)]
    seen = {each.version for each in dealings if each not in secrets}
    met = {each.stream for each in dealings if each.version in seen}
    return {stream for stream, entries in own.items() if stream not in met and all(each in secrets for each in entries)}


def is_part_of(tale: Tale, entry: Entry) -> bool:
    if tale.end and entry.version == tale.end.version:
        return True
    is_within = tale.start < entry.position and not (tale.end and tale.end.position < entry.position)
    return is_within and is_fighting(entry.event) and entry.stream in tale.streams


class Paragraph(NamedTuple):
    names: list[str]
    phrase: str


def paragraph(tale: Tale, lines: Sequence[Line]) -> Paragraph:
    """From the lines of one session that are part of the fight."""
    entries = [(line.entry, line) for line in lines if line.entry]
    session, events = lines[0].session, [entry.event for entry, _ in entries]
    party = [each for each in dict.fromkeys(line.character for line in lines) if each and each not in tale.opponents]
    rounds = max([tale.rounds.get(session, 0), *(each.round for each in events if isinstance(each, TurnEnded))])
    is_begun_here = any(isinstance(each, EnteredFight) for each in events)
    length = f" for {counted(rounds, 'round')}" if is_begun_here else f" up to round {rounds}"
    opponents = listed(tale.opponents) or "an unseen foe"
    opening = f"{'fought' if is_begun_here else 'fought on against'}{f' {opponents}' if party else ''}"
    told = [opening + length * bool(rounds) + (f" ({tale.title})" if tale.title else "")]

    told += [str(aside) for aside in tale.asides if aside.session == session][: 2 * MOST_NAMED]

    hit_points = _hit_points(lines)
    fallen = [str(line.character) for line, change in hit_points if change.after == 0]
    is_over, is_won = bool(tale.end and tale.end.session == session), not (tale.standing or tale.gone)
    if not (is_over and is_won):
        fallen += [fall.name for fall in sorted(tale.falls, key=lambda fall: fall.position) if fall.session == session]
    if fallen := list(dict.fromkeys(fallen)):
        others = [counted(len(fallen) - MOST_NAMED, "other")] * (len(fallen) > MOST_NAMED)
        told.append(f"{listed(fallen[:MOST_NAMED] + others)} went down")
    left = {line.character: change.after for line, change in hit_points}
    is_lost = bool(party) and all(left.get(name) == 0 for name in party)
    told.append(_ending(tale, is_lost) if is_over else "The fight goes on")
    shares = {str(line.character): line.phrase for entry, line in entries if isinstance(entry.event, Awarded)}
    if shares:
        whom = "Each" if len(shares) > 1 and set(shares) == set(party) else listed(shares)
        told.append(f"{whom} {next(iter(shares.values()))}")
    return Paragraph(party or list(dict.fromkeys(str(line.character) for line in lines)), ". ".join(told))


def _hit_points(lines: Sequence[Line]) -> list[tuple[Line, Change]]:
    return [(line, change) for line in lines if (change := (line.changes or {}).get(CURRENT.field("HP")))]


def _ending(tale: Tale, is_lost: bool) -> str:
    if is_lost:
        return "The party was beaten"
    if tale.standing:
        return f"It ended with {counted(tale.standing, 'foe')} still standing"
    if not (tale.gone or tale.down):
        return "It ended there"
    return "No foe was left on the field" if tale.gone else "They won, with every foe down"


def falls(tale: Tale, lines: Sequence[Line]) -> list[Fall]:
    """On either side, in the session of these lines."""
    hit_points = _hit_points(lines)
    own = [Fall(str(line.character), line.position, line.session) for line, change in hit_points if change.after == 0]
    return list(dict.fromkeys([*own, *(fall for fall in tale.falls if fall.session == lines[0].session)]))


def turns(lines: Sequence[Line]) -> Iterator[Line]:
    """A deed is told from its actor's side. A foe has no lines, so its deed is told by those whom it touched."""
    for _, group in groupby(lines, lambda line: line.entry and line.entry.version):
        parts = [(line.entry, line) for line in group if line.entry]
        actor = next((entry.stream for entry, _ in parts if isinstance(entry.event, Acted)), None)
        for entry, line in parts:
            is_silent = entry.event.is_implied
            is_other_side = actor not in (None, entry.stream) and hasattr(entry.event, "opponent")
            if not (is_silent or is_other_side or isinstance(entry.event, Awarded)):
                yield line
