"""WHO: the cadets that a command is for."""

from attrs import frozen

from ledger.errors import InputError
from projections.characters.status import ACTIVE, PENDING
from projections.games.academy.cadet import Cadet
from projections.games.academy.game import GAME
from projections.recording.draft import Draft
from projections.words.names import key_of, pick
from projections.words.wording import listed


@frozen
class Who:
    names: list[str]
    everyone: bool
    operation: str | None
    excepted: list[str]


def gather(draft: Draft, who: Who) -> list[Cadet]:
    if not (who.names or who.everyone or who.operation) or (who.everyone and who.operation):
        raise InputError("Say who: one or more names, --all, or --operation NAME.")
    cadets = draft.characters(who.names, GAME)
    excepted = {listing.stream for listing in draft.find_each(who.excepted, GAME)}
    if who.everyone:
        players = [cadet for cadet in draft.everyone(GAME) if not cadet.npc and cadet.stream not in excepted]
        cadets += [cadet for cadet in players if cadet.status == ACTIVE]
        if pending := [cadet.name for cadet in players if cadet.status == PENDING]:
            draft.notices.append(f"Left out, pending approval: {listed(pending)}.")
    if who.operation:
        cadets += _deployed_on(draft, who.operation)
    if party := {cadet.stream: cadet for cadet in cadets if cadet.stream not in excepted}:
        return list(party.values())
    raise InputError(" ".join([f"That is nobody on {draft.position()[0]}.", *draft.notices, "See registrar roster."]))


def pending(draft: Draft) -> list[Cadet]:
    if cadets := [cadet for cadet in draft.everyone(GAME) if cadet.status == PENDING]:
        return cadets
    raise InputError(f"No sheet is pending on {draft.position()[0]}. See registrar roster.")


def _deployed_on(draft: Draft, name: str) -> list[Cadet]:
    deployed = [(cadet.deployment.operation, cadet) for cadet in draft.everyone(GAME) if cadet.deployment]
    wanted = pick(name, dict(deployed), "operation under way called")
    return [cadet for operation, cadet in deployed if key_of(operation) == key_of(wanted)]
