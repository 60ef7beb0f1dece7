"""What a cadet's player may ask for, and the forms for it."""

from collections.abc import Iterator

from attrs import evolve

from projections.basics.advice import unfilled
from projections.basics.wording import signed
from projections.engine.setting import Setting
from projections.fights.asking import THE_D20, choice_of_weapon
from projections.games.academy.cadet import Cadet
from projections.games.academy.commands import CadetHit, Certify, Enroll
from projections.games.academy.house_rules import CLASS_CREDITS_PER_LEVEL, POINTS, STAT_MAX, STAT_MIN, rulebook
from projections.games.academy.vocabulary import ELEMENTS, STAT_NAMES, STATS, species_title
from projections.mechanics.asking import Asking, Form, Kind, Option, Permit, Question, only_descriptions, spread
from projections.mechanics.levels import is_at_level_cap
from projections.mechanics.offers import Shelf
from projections.mechanics.verbs import Train

PERMITS = [
    Permit(
        Enroll,
        "enroll",
        things=["squad"],
        plain=["name", "scores", "scores_are_final", "species", "element", "profile"],
        check=only_descriptions,
    ),
    Permit(Certify, "certify", "character", things=["class_name"]),
    Permit(CadetHit, "cadet-hit", plain=["magical", "brk"]),
]
DESCRIPTIONS = {"traits": "Visible traits", "background": "Background", "bio": "Biography"}
CLASS = Question("Class level", "class_name", Kind.ONE, source=Shelf.CLASSES, unanswered="Later")


def _builder(setting: Setting) -> Form:
    book, points = rulebook(setting), setting[POINTS]
    species = [Option(name, species_title(name), signed(change)) for name, change in book.species.items()]
    scores = (
        Question(STAT_NAMES[stat], stat, Kind.SCORE, least=setting[STAT_MIN], most=setting[STAT_MAX], start=start)
        for stat, start in spread(points, STATS).items()
    )
    questions = [
        Question("Name", "name", is_required=True),
        Question("Squad", "squad", Kind.ONE, options=[*map(Option, book.squads)], is_required=True),
        Question("Species", "species", Kind.ONE, options=species, start="human", is_required=True),
        *scores,
        Question("Element", "element", Kind.ONE, options=[Option(each, each.title()) for each in ELEMENTS]),
        *(Question(label, key, Kind.PROSE) for key, label in DESCRIPTIONS.items()),
    ]
    return Form("A new cadet", Enroll(name=unfilled(""), squad=unfilled(""), scores={}), questions, points)


def _training(cadet: Cadet, count: int) -> list[Question]:
    stats = [Option(stat, f"{stat} {cadet.values[stat]}") for stat in STATS]
    return [
        Question(f"Class Credit {number + 1}", "stats", Kind.ONE, options=stats, unanswered="Later")
        for number in range(count)
    ]


def _level_up(cadet: Cadet) -> list[Question] | None:
    credits = cadet.setting[CLASS_CREDITS_PER_LEVEL]
    return None if is_at_level_cap(cadet) else [*_training(cadet, credits), CLASS]


def _errands(cadet: Cadet) -> Iterator[Form]:
    if saved := len(cadet.class_credits):
        yield Form("Spend Class Credits", Train(cadet.name, ()), _training(cadet, saved))
    if cadet.unassigned_levels:
        yield Form("Assign a class level", Certify(cadet.name, unfilled("")), [evolve(CLASS, is_required=True)])


def _attack(cadet: Cadet) -> list[Question]:
    manners = [Question("Magical", "magical", Kind.SWITCH), Question("Break armor", "brk", Kind.SWITCH)]
    return [THE_D20, *choice_of_weapon(each.name for each in cadet.values.weapons), *manners]


ASKING = Asking(PERMITS, _builder, _level_up, lambda cadet: [*_errands(cadet)], _attack, DESCRIPTIONS)
