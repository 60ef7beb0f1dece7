"""Sending characters out on an operation, and bringing them back."""

from ledger.events.places import Arrived, Deployed, Returned
from projections.basics import limits
from projections.engine.deeds import Decision, deed
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics import sites
from projections.mechanics.party import gather
from projections.mechanics.places import Arrive, Deploy, Return
from projections.story.objectives import name_for_deploying


def deploy(situation: Situation, command: Deploy) -> Decision:
    name = yield from name_for_deploying(situation, limits.checked_name(command.to))
    for character in (yield from gather(situation, command.who)):
        yield deed(character.stream, Deployed(name))


def arrive(situation: Situation, command: Arrive) -> Decision:
    party = yield from gather(situation, command.who)
    name = yield from sites.destination(situation, command.site, command.kind)
    for character in party:
        yield deed(character.stream, Arrived(name, command.stopover))


def come_back(situation: Situation, command: Return) -> Decision:
    for character in (yield from gather(situation, command.who)):
        yield deed(character.stream, Returned())


SUBJECT = Subject(handlers=[deploy, arrive, come_back])
