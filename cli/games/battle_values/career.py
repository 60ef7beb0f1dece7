"""A fighter's career: joining, levels, techs and battle cards."""

from typing import Annotated

from cli.games.battle_values import GAME, choices
from cli.games.battle_values.choices import Attributes, JobName, Pools, RaceName
from cli.invocation import options
from cli.invocation.option_groups import AmendedBy, From
from cli.invocation.options import (
    Character,
    NewName,
    Pending,
    PlayedBy,
    given,
    name,
    named,
    number,
    prose,
    switch,
)
from projections.basics import limits
from projections.games.battle_values.commands import AddFighter, FighterLevel, FighterRevision, SetMastery, WriteCard
from projections.mechanics.verbs import Learn, LevelUp, Revise

Biography = Annotated[str | None, prose("--bio", "A biography.", limits.BIOGRAPHY)]


Tech = Annotated[str, name("TECH", "The tech.")]
Card = Annotated[str, name("CARD", "The card's name.")]


def fighter_add(
    name: Annotated[str, options.name("NAME", "The new fighter's name."), AmendedBy("--name")],
    attributes: Attributes,
    pools: Pools,
    race: RaceName = None,
    job: JobName = None,
    player: PlayedBy = None,
    bio: Biography = None,
    level: Annotated[int, number("--level", "Battle level. 1 if not given.", 1, limits.LEVEL)] = 1,
    hp_rolls: Annotated[list[int] | None, number("--hp-roll", "A d4 face for HP, one for each level.", 1, 4)] = None,
    tp_rolls: Annotated[list[int] | None, number("--tp-roll", "A d4 face for TP, one for each level.", 1, 4)] = None,
    npc: Annotated[bool, switch("--npc", "An NPC: left out of recaps and the site.")] = False,
    pending: Pending = False,
) -> AddFighter:
    """Add a fighter. Dice that are not given are rolled.

    registrar fighter add Garrick --iq 10 --me 14 --ps 18 --pp 15 --pe 12 --spd 13 --awareness 15
    """
    return AddFighter(
        name=name,
        attributes=attributes,
        level=level,
        hp_rolls=hp_rolls or (),
        tp_rolls=tp_rolls or (),
        pools=pools,
        race=race,
        job=job,
        player=player,
        npc=npc,
        bio=bio,
        pending=pending,
    )


def fighter_level_up(character: Character, chosen: Annotated[FighterLevel, From(choices.level_up)]) -> LevelUp:
    """Gain a battle level.

    registrar fighter level-up Garrick --hp-roll 4 --tech "Quick Draw"
    """
    return LevelUp(character, game=GAME, choices=[chosen])


def fighter_revise(
    character: Character,
    chosen: Annotated[FighterRevision, From(choices.revise)],
    player: PlayedBy = None,
    bio: Biography = None,
    name: NewName = None,
) -> Revise:
    """Change a fighter's name, attributes, MP, SP, race, job, player or biography.

    registrar fighter revise Garrick --ps 20
    """
    return Revise(character, name, given(player=player, bio=bio), game=GAME, choices=[chosen])


def fighter_learn(character: Character, thing: Tech) -> Learn:
    """Learn a tech or a power. A tech that is always on lowers maximum TP.

    registrar fighter learn Garrick "Keen Edge"
    """
    return Learn(character, thing, game=GAME)


def fighter_mastery(
    character: Character,
    weapon_type: Annotated[str, name("WEAPON-TYPE", "Such as axe or bow.")],
    attack: Annotated[int | None, number("--attack", "The attack bonus.")] = None,
    damage: Annotated[int | None, number("--damage", "The damage bonus.")] = None,
) -> SetMastery:
    """Set the bonuses for a type of weapon. They replace the old bonuses.

    registrar fighter mastery Garrick axe --attack 2
    """
    return SetMastery(character, weapon_type, attack, damage)


def fighter_card(
    character: Character,
    card: Card,
    weapon: Annotated[str | None, named("--weapon", "WEAPON", "A weapon from the catalog.")] = None,
    armor: Annotated[str | None, named("--armor", "ARMOR", "Armor from the catalog.")] = None,
    remove: Annotated[bool, switch("--remove", "Remove the card. Damage to its armor is remembered.")] = False,
) -> WriteCard:
    """Write a battle card, or rewrite or remove one. The first is wielded at once.

    registrar fighter card Garrick Field --weapon Axe --armor "Warded Mail"
    """
    return WriteCard(character, card, weapon, armor, remove)
