"""What a fighter's player may ask for, and the forms for it."""

from projections.basics.advice import unfilled
from projections.engine.setting import Setting
from projections.fights.asking import THE_D20
from projections.games.battle_values.commands import AddFighter, FighterHit, FighterLevel, Wield, WriteCard
from projections.games.battle_values.definitions import ATTRIBUTES, FULL_NAMES, LOWEST_ATTRIBUTE
from projections.games.battle_values.fighter import Fighter
from projections.mechanics.asking import Asking, Form, Kind, Option, Permit, Question, for_the_gm

# The rules set no highest attribute, and their tables end in the twenties. A GM can enter any.
HIGHEST_ASKED_FOR = 30


def _has_likely_scores(command: AddFighter, setting: Setting) -> None:
    if any(score > HIGHEST_ASKED_FOR for score in command.attributes.values()):
        raise for_the_gm(f"an attribute over {HIGHEST_ASKED_FOR}")


PERMITS = [
    Permit(
        AddFighter,
        "add-fighter",
        things=["race", "job"],
        plain=["name", "attributes", "hp_rolls", "tp_rolls", "pools", "bio"],
        check=_has_likely_scores,
    ),
    Permit(FighterLevel, "fighter-level", things=["techs"], plain=["hp_roll", "tp_roll", "extra_tp"]),
    Permit(WriteCard, "card", "character", things=["weapon", "armor"], plain=["card", "remove"], must_be_earned=True),
    Permit(Wield, "wield", "character", plain=["card"]),
    Permit(FighterHit, "fighter-hit", things=["techs"], plain=["damage_roll", "armor_roll"]),
]


def _builder(setting: Setting) -> Form:
    questions = [
        Question("Name", "name", is_required=True),
        Question("Race", "race", Kind.ONE, source="Races"),
        Question("Job", "job", Kind.ONE, source="Jobs"),
        *(
            Question(
                FULL_NAMES.get(key, key), key, Kind.SCORE, least=LOWEST_ATTRIBUTE, most=HIGHEST_ASKED_FOR, start=10
            )
            for key in ATTRIBUTES
        ),
        _d4("HP", "hp_rolls"),
        _d4("TP", "tp_rolls"),
        Question("Biography", "bio", Kind.PROSE),
    ]
    return Form("A new fighter", AddFighter(name=unfilled(""), attributes={}), questions)


def _d4(pool: str, field: str) -> Question:
    return Question(f"d4 for {pool}", field, Kind.DIE, least=1, most=4)


def _level_up(fighter: Fighter) -> list[Question]:
    return [
        _d4("HP", "hp_roll"),
        _d4("TP", "tp_roll"),
        Question("New techs", "techs", Kind.SEVERAL, source="Techs"),
        Question("Extra TP", "extra_tp", Kind.NUMBER, least=0),
    ]


def _errands(fighter: Fighter) -> list[Form]:
    gear = [
        Question("The card's name", "card", is_required=True),
        Question("Weapon", "weapon", Kind.ONE, source="Weapons"),
        Question("Armor", "armor", Kind.ONE, source="Armor"),
    ]
    spare = [Option(each.name) for each in fighter.cards.values() if each is not fighter.card]
    card = Question("Card", "card", Kind.ONE, options=spare, is_required=True)
    return [
        Form("Write a battle card", WriteCard(fighter.name, unfilled("")), gear),
        *[Form("Switch cards", Wield(fighter.name, unfilled("")), [card])] * bool(spare),
    ]


def _attack(fighter: Fighter) -> list[Question]:
    known = (tech for tech, _ in fighter.values.techs)
    techs = [Option(each.name) for each in known if not (each.is_always_on or each.damage or each.heal or each.effect)]
    return [
        THE_D20,
        Question("Damage dice", "damage_roll", Kind.DIE, least=1),
        *[Question("Techs", "techs", Kind.SEVERAL, options=techs)] * bool(techs),
    ]


ASKING = Asking(PERMITS, _builder, _level_up, _errands, _attack, {"bio": "Biography"})
