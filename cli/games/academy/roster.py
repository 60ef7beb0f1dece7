"""A table of cadets to enroll."""

from typing import Any

from attrs import evolve

from cli.invocation.options import given, whole
from cli.readers.class_levels import read_class_levels
from cli.readers.rosters import Choices, Newcomer, Roster, read_yes
from cli.readers.shapes import Shape
from cli.readers.tables import Row
from projections.basics import limits
from projections.basics.names import key_of
from projections.basics.numbers import read_number
from projections.engine.game import Game
from projections.games.academy.commands import Enroll
from projections.games.academy.vocabulary import STAT_NAMES, STATS, read_element, read_species

SHAPE = Shape(
    contents="cadets",
    is_roster=True,
    required=("name", "squad", *STATS),
    optional=("species", "element", "player", "level", "classes", "traits", "background", "bio", "npc"),
    telling=STATS,
    amounts=("xp", "jp", "credits", "fame"),
    texts=("player", "traits", "background", "bio"),
    synonyms={
        "name": "cadet, cadet name, student",
        "jp": "job points",
        "credits": "credit, cr, money",
        "fame": "reputation",
        "squad": "base squad, starting squad",
        "species": "subtype",
        "element": "affinity, elemental affinity",
        "level": "battle level",
        "classes": "class, class levels",
        "traits": "visible traits",
        "bio": "biography",
        **STAT_NAMES,
        "INT": "intellect, intelligence",
    },
    stand_ins={"species": "race", "squad": "class, classes, class levels"},
)


def roster(game: Game[Any]) -> Roster:
    return Roster(SHAPE, _cadet)


def _cadet(row: Row, choices: Choices) -> Newcomer:
    profile = {key: row.optional(key, limits.checked_text) for key in ("traits", "background")}
    biography = row.optional("bio", lambda text: limits.checked_text(text, limits.BIOGRAPHY, "biography"))
    application = Enroll(
        name=row.required("name", limits.checked_name),
        squad=key_of(row.required("squad", limits.checked_name)),
        scores={stat: row.required(stat, read_number) for stat in STATS},
        profile=given(player=row.optional("player", limits.checked_name), **profile, bio=biography),
        **given(
            species=row.optional("species", read_species),
            element=row.optional("element", read_element),
            npc=row.optional("npc", read_yes),
            level=row.optional("level", whole(1, limits.LEVEL)),
            fame=row.amount("fame"),
            classes=row.optional("classes", read_class_levels),
            **{unit: row.amount(unit, least=0) for unit in ("xp", "jp", "credits")},
        ),
    )
    chosen = evolve(application, approved=choices.approve, scores_are_final=choices.scores_are_final)
    return Newcomer(application, chosen)
