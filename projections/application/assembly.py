"""Every game and subject, put together once. Nothing takes part unless it is listed here."""

from collections.abc import Sequence

from projections.application import amending, corrections
from projections.application.checks import subjects as checks
from projections.application.notes import files as notes
from projections.application.requests import granting, invitations, sending
from projections.application.requests import turns as players_turns
from projections.application.tables import importing
from projections.engine.registry import Games, Registry, Ruleset
from projections.fights import ending, mustering, turns
from projections.fights import subjects as combatants
from projections.games.academy import game as academy
from projections.games.battle_values import game as battle_values
from projections.games.own import loading as own
from projections.mechanics import (
    abilities,
    catalog,
    counters,
    effects,
    equipment,
    gifts,
    item_lists,
    levels,
    pay,
    places,
    pools,
    remainders,
    rests,
    rule_changes,
    secrecy,
    sites,
    status,
    trade,
    verbs,
)
from projections.story import attendance, closing, deploying, noting, objectives, session_changes, stashes, timekeeping
from projections.views import glimpses
from projections.views.secrets import Secrets

RULESETS = (academy.RULESET, battle_values.RULESET, own.RULESET)


def assemble(rulesets: Sequence[Ruleset]) -> Registry:
    games = Games(rulesets)
    subjects = [
        rule_changes.subject(games),
        catalog.SUBJECT,
        sites.SUBJECT,
        verbs.SUBJECT,
        status.SUBJECT,
        counters.SUBJECT,
        remainders.SUBJECT,
        pay.SUBJECT,
        pools.SUBJECT,
        effects.SUBJECT,
        trade.SUBJECT,
        item_lists.SUBJECT,
        equipment.SUBJECT,
        gifts.SUBJECT,
        abilities.SUBJECT,
        rests.SUBJECT,
        levels.SUBJECT,
        places.SUBJECT,
        secrecy.SUBJECT,
        combatants.SUBJECT,
        mustering.SUBJECT,
        turns.SUBJECT,
        ending.SUBJECT,
        session_changes.SUBJECT,
        attendance.SUBJECT,
        noting.SUBJECT,
        objectives.SUBJECT,
        deploying.SUBJECT,
        closing.SUBJECT,
        stashes.SUBJECT,
        timekeeping.SUBJECT,
        glimpses.SUBJECT,
        checks.SUBJECT,
        corrections.SUBJECT,
        amending.SUBJECT,
        notes.SUBJECT,
        importing.SUBJECT,
        invitations.SUBJECT,
        sending.SUBJECT,
        granting.SUBJECT,
        players_turns.SUBJECT,
    ]
    return Registry(games, subjects, Secrets)


REGISTRY = assemble(RULESETS)
