"""WHO: the cadets that a command is for."""

from attrs import frozen

from ledger.errors import InputError
from projections.academy.cadet import Cadet
from projections.academy.game import GAME
from projections.names import key_of, pick
from projections.recording.command import Command
from projections.status import ACTIVE, PENDING
from projections.wording import listed


@frozen
class Who:
    names: list[str]
    everyone: bool
    operation: str | None
    excepted: list[str]


def gather(command: Command, who: Who) -> list[Cadet]:
    if not (who.names or who.everyone or who.operation) or (who.everyone and who.operation):
        raise InputError("Say who: one or more names, --all, or --operation NAME.")
    cadets = command.characters(who.names, GAME)
    excepted = {listing.stream for listing in command.find_each(who.excepted, GAME)}
    if who.everyone:
        players = [cadet for cadet in command.everyone(GAME) if not cadet.npc and cadet.stream not in excepted]
        cadets += [cadet for cadet in players if cadet.status == ACTIVE]
        if pending := [cadet.name for cadet in players if cadet.status == PENDING]:
            command.notices.append(f"Left out, pending approval: {listed(pending)}.")
    if who.operation:
        cadets += _deployed_on(command, who.operation)
    if party := {cadet.stream: cadet for cadet in cadets if cadet.stream not in excepted}:
        return list(party.values())
    raise InputError(
        " ".join([f"That is nobody on {command.position()[0]}.", *command.notices, "See registrar roster."])
    )


def pending(command: Command) -> list[Cadet]:
    if cadets := [cadet for cadet in command.everyone(GAME) if cadet.status == PENDING]:
        return cadets
    raise InputError(f"No sheet is pending on {command.position()[0]}. See registrar roster.")


def _deployed_on(command: Command, name: str) -> list[Cadet]:
    deployed = [(cadet.deployment.operation, cadet) for cadet in command.everyone(GAME) if cadet.deployment]
    wanted = pick(name, dict(deployed), "operation under way called")
    return [cadet for operation, cadet in deployed if key_of(operation) == key_of(wanted)]
