"""A fighter's career: joining, levels, techs and battle cards."""

from typing import Annotated

from attrs import evolve

from cli.invocation.option_groups import From
from cli.invocation.options import (
    Character,
    given,
    name,
    name_or_nothing,
    named,
    number,
    option,
    prose,
    score,
    switch,
)
from cli.invocation.recording import Recording
from ledger.errors import InputError
from projections.basics import limits
from projections.games.battle_values import advancement, cards, mastery, recruitment


def _attributes(
    iq: Annotated[int | None, score("--iq", "Intelligence.")] = None,
    me: Annotated[int | None, score("--me", "Mental Endurance.")] = None,
    ps: Annotated[int | None, score("--ps", "Physical Strength.")] = None,
    pp: Annotated[int | None, score("--pp", "Physical Prowess.")] = None,
    pe: Annotated[int | None, score("--pe", "Physical Endurance.")] = None,
    spd: Annotated[int | None, score("--spd", "Speed.")] = None,
    awareness: Annotated[int | None, score("--awareness", "Awareness.")] = None,
) -> dict[str, int]:
    return given(IQ=iq, ME=me, PS=ps, PP=pp, PE=pe, Spd=spd, Awareness=awareness)


def _particulars(
    attributes: Annotated[dict[str, int], From(_attributes)],
    mp: Annotated[int | None, number("--mp", "Maximum magic points.", 0)] = None,
    sp: Annotated[int | None, number("--sp", "Maximum special points.", 0)] = None,
    race: Annotated[str | None, option("--race", "RACE", name_or_nothing, "A race from the catalog, or none.")] = None,
    job: Annotated[str | None, option("--job", "JOB", name_or_nothing, "A job from the catalog, or none.")] = None,
    player: Annotated[str | None, option("--player", "P", name_or_nothing, "Who plays the character.")] = None,
    bio: Annotated[str | None, prose("--bio", "A biography.", limits.BIOGRAPHY)] = None,
) -> recruitment.Particulars:
    return recruitment.Particulars(
        attributes=attributes, pools=given(MP=mp, SP=sp), race=race, job=job, player=player, bio=bio
    )


Particulars = Annotated[recruitment.Particulars, From(_particulars)]
Tech = Annotated[str, name("TECH", "The tech.")]
Card = Annotated[str, name("CARD", "The card's name.")]


def fighter_add(
    draft: Recording,
    fighter: Annotated[str, name("NAME", "The new fighter's name.")],
    wanted: Particulars,
    level: Annotated[int, number("--level", "Battle level. 1 if not given.", 1, limits.LEVEL)] = 1,
    hp_rolls: Annotated[list[int] | None, number("--hp-roll", "A d4 face for HP, one for each level.", 1, 4)] = None,
    tp_rolls: Annotated[list[int] | None, number("--tp-roll", "A d4 face for TP, one for each level.", 1, 4)] = None,
    npc: Annotated[bool, switch("--npc", "An NPC: left out of recaps and the site.")] = False,
) -> None:
    """Add a fighter. Dice that are not given are rolled.

    registrar fighter add Garrick --iq 10 --me 14 --ps 18 --pp 15 --pe 12 --spd 13 --awareness 15
    """
    recruit = recruitment.Recruit(
        name=fighter,
        attributes=wanted.attributes,
        level=level,
        hp_rolls=hp_rolls or (),
        tp_rolls=tp_rolls or (),
        pools=wanted.pools,
        race=wanted.race,
        job=wanted.job,
        player=wanted.player,
        npc=npc,
        bio=wanted.bio,
    )
    draft.record(recruitment.add(draft, recruit))


def fighter_level_up(
    draft: Recording,
    fighter: Character,
    hp_roll: Annotated[int | None, number("--hp-roll", "A fighter's d4 for HP.", 1, 4)] = None,
    tp_roll: Annotated[int | None, number("--tp-roll", "A fighter's d4 for TP.", 1, 4)] = None,
    extra_tp: Annotated[int, number("--extra-tp", "Extra TP chosen at this level.", 0)] = 0,
    techs: Annotated[list[str] | None, named("--tech", "TECH", "A tech chosen at this level. Repeatable.")] = None,
) -> None:
    """Gain a battle level.

    registrar fighter level-up Garrick --hp-roll 4 --tech "Quick Draw"
    """
    draft.record(advancement.level_up(draft, fighter, hp_roll, tp_roll, extra_tp, techs or ()))


def fighter_revise(
    draft: Recording,
    fighter: Character,
    wanted: Particulars,
    new_name: Annotated[str | None, named("--name", "NEW", "A new name. The history stays one.")] = None,
) -> None:
    """Change a fighter's name, attributes, MP, SP, race, job, player or biography.

    registrar fighter revise Garrick --ps 20
    """
    draft.record(recruitment.revise(draft, fighter, evolve(wanted, name=new_name)))


def fighter_learn(draft: Recording, fighter: Character, thing: Tech) -> None:
    """Learn a tech or a power. A tech that is always on lowers maximum TP.

    registrar fighter learn Garrick "Keen Edge"
    """
    draft.record(advancement.learn(draft, fighter, thing))


def fighter_mastery(
    draft: Recording,
    fighter: Character,
    weapon_type: Annotated[str, name("WEAPON-TYPE", "Such as axe or bow.")],
    attack: Annotated[int | None, number("--attack", "The attack bonus.")] = None,
    damage: Annotated[int | None, number("--damage", "The damage bonus.")] = None,
) -> None:
    """Set the bonuses for a type of weapon. It does not add to them.

    registrar fighter mastery Garrick axe --attack 2
    """
    draft.record(mastery.set_mastery(draft, fighter, weapon_type, attack, damage))


def fighter_card(
    draft: Recording,
    fighter: Character,
    card: Card,
    weapon: Annotated[str | None, named("--weapon", "WEAPON", "A weapon from the catalog.")] = None,
    armor: Annotated[str | None, named("--armor", "ARMOR", "Armor from the catalog.")] = None,
    remove: Annotated[bool, switch("--remove", "Remove the card. Its armor stays as worn as it is.")] = False,
) -> None:
    """Write a battle card, or rewrite or remove one. The first is wielded at once.

    registrar fighter card Garrick Field --weapon Axe --armor "Warded Mail"
    """
    if remove and (weapon or armor):
        raise InputError("--remove takes the whole card. Leave out --weapon and --armor.")
    draft.record(cards.remove(draft, fighter, card) if remove else cards.write(draft, fighter, card, weapon, armor))
