"""Battle Values."""

from typing import Annotated

from cli.invocation.option_groups import From
from cli.invocation.options import (
    D20,
    Character,
    Characters,
    at_least_one,
    character,
    given,
    name,
    name_or_nothing,
    named,
    number,
    option,
    require_names_or_all,
    switch,
)
from cli.invocation.reading import Form, Reading
from cli.invocation.recording import Recording
from cli.terminal.tables import answer
from ledger.errors import InputError
from projections.characters.status import ACTIVE
from projections.games.battle_values import advancement, cards, condition, events, fights, mastery, recruitment
from projections.games.battle_values.definitions import ATTRIBUTES
from projections.games.battle_values.game import GAME
from projections.rules import limits
from projections.words.wording import added, listed


def _attributes(
    iq: Annotated[int | None, number("--iq", "Intelligence.")] = None,
    me: Annotated[int | None, number("--me", "Mental Endurance.")] = None,
    ps: Annotated[int | None, number("--ps", "Physical Strength.")] = None,
    pp: Annotated[int | None, number("--pp", "Physical Prowess.")] = None,
    pe: Annotated[int | None, number("--pe", "Physical Endurance.")] = None,
    spd: Annotated[int | None, number("--spd", "Speed.")] = None,
    awareness: Annotated[int | None, number("--awareness", "Awareness.")] = None,
) -> dict[str, int]:
    return given(IQ=iq, ME=me, PS=ps, PP=pp, PE=pe, Spd=spd, Awareness=awareness)


def _particulars(
    attributes: Annotated[dict[str, int], From(_attributes)],
    mp: Annotated[int | None, number("--mp", "Maximum magic points.", 0)] = None,
    sp: Annotated[int | None, number("--sp", "Maximum special points.", 0)] = None,
    race: Annotated[str | None, option("--race", "RACE", name_or_nothing, "A race from the catalog, or none.")] = None,
    job: Annotated[str | None, option("--job", "JOB", name_or_nothing, "A job from the catalog, or none.")] = None,
    player: Annotated[str | None, option("--player", "P", name_or_nothing, "Who plays the fighter.")] = None,
) -> events.FighterRevised:
    return events.FighterRevised(None, attributes, given(MP=mp, SP=sp), race, job, player)


Particulars = Annotated[events.FighterRevised, From(_particulars)]
Tech = Annotated[str, name("TECH", "The tech.")]
Card = Annotated[str, name("CARD", "The card's name.")]
HitPoints = Annotated[int, number("--hp", "Hit Points.", 0)]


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
    if missing := [f"--{key.lower()}" for key in ATTRIBUTES if key not in wanted.attributes]:
        raise InputError(f"fighter add needs {listed(missing)}.")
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
    )
    event = recruitment.add(recruit, draft.setting, draft.previous(events.FighterAdded))
    draft.add(draft.debut_stream(GAME, fighter), event)


def fighter_level_up(
    draft: Recording,
    fighter: Character,
    hp_roll: Annotated[int | None, number("--hp-roll", "The d4's face for HP.", 1, 4)] = None,
    tp_roll: Annotated[int | None, number("--tp-roll", "The d4's face for TP.", 1, 4)] = None,
    extra_tp: Annotated[int, number("--extra-tp", "Extra TP chosen at this level.", 0)] = 0,
    tech: Annotated[str | None, named("--tech", "TECH", "A tech chosen at this level.")] = None,
) -> None:
    """Gain a battle level.

    registrar fighter level-up Garrick --hp-roll 4 --tech "Quick Draw"
    """
    found, replaced = draft.character(fighter, GAME), draft.previous(events.BattleLevelGained)
    draft.add(found.stream, advancement.level_up(found, hp_roll, tp_roll, extra_tp, tech, replaced))


def fighter_revise(
    draft: Recording,
    fighter: Character,
    wanted: Particulars,
    new_name: Annotated[str | None, named("--name", "NEW", "A new name. The history stays one.")] = None,
) -> None:
    """Change a fighter's name, attributes, MP, SP, race, job or player.

    registrar fighter revise Garrick --ps 20
    """
    found = draft.character(fighter, GAME)
    draft.add(found.stream, recruitment.revise(found, new_name, wanted))


def fighter_learn(draft: Recording, fighter: Character, tech: Tech) -> None:
    """Learn a tech. One that is always on lowers maximum TP.

    registrar fighter learn Garrick "Keen Edge"
    """
    found = draft.character(fighter, GAME)
    draft.add(found.stream, advancement.learn(found, tech))


def fighter_use(draft: Recording, fighter: Character, tech: Tech) -> None:
    """Use a tech outside a strike, paying its TP.

    registrar fighter use Garrick "Second Wind"
    """
    found = draft.character(fighter, GAME)
    draft.add(found.stream, condition.use(found, tech))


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
    found = draft.character(fighter, GAME)
    event = mastery.set_mastery(found, weapon_type, attack, damage)
    draft.add(found.stream, event)
    draft.notices += mastery.doubts_about(found, event)


def fighter_card(
    draft: Recording,
    fighter: Character,
    card: Card,
    weapon: Annotated[str | None, named("--weapon", "WEAPON", "A weapon from the catalog.")] = None,
    armor: Annotated[str | None, named("--armor", "ARMOR", "Armor from the catalog.")] = None,
) -> None:
    """Write a battle card, or rewrite one. The first is wielded at once.

    registrar fighter card Garrick Field --weapon Axe --armor "Warded Mail"
    """
    found = draft.character(fighter, GAME)
    draft.add(found.stream, cards.write(found, card, weapon, armor))


def fighter_wield(draft: Recording, fighter: Character, card: Card) -> None:
    """Switch to another battle card.

    registrar fighter wield Garrick Field
    """
    found = draft.character(fighter, GAME)
    draft.add(found.stream, cards.wield(found, card))


def fighter_order(vantage: Reading, names: Characters, form: Form) -> None:
    """Show who goes first. It records nothing.

    registrar fighter order Garrick Bandit
    """
    rows = [
        {
            "place": turn.place,
            "name": turn.name,
            "initiative": turn.initiative,
            "tied": turn.tied,
            "working": f"{turn.terms[0].amount} from {turn.terms[0].label}"
            + "".join(f"{added(term.amount)} {term.label}" for term in turn.terms[1:])
            + (", tied" if turn.tied else ""),
        }
        for turn in fights.order(vantage.characters(names, GAME))
    ]
    answer(form, "order", {"place": "Place", "name": "Fighter", "initiative": "Initiative", "working": ""}, rows, "")


def fighter_strike(
    draft: Recording,
    fighter: Character,
    target: Annotated[str, character("TARGET", "Who is struck at.")],
    d20: D20 = None,
    damage_roll: Annotated[int | None, number("--damage-roll", "The total of the weapon's dice alone.")] = None,
    armor_roll: Annotated[int | None, number("--armor-roll", "The target's d20 for armor.", 1, 20)] = None,
    tech: Annotated[str | None, named("--tech", "TECH", "A tech to use, paying its TP.")] = None,
) -> None:
    """Strike with the wielded card.

    registrar fighter strike Garrick Bandit --d20 15 --damage-roll 5
    """
    striker, struck = draft.characters([fighter, target], GAME)
    event = fights.strike(
        striker, struck, tech, fights.Rolls(d20, damage_roll, armor_roll), draft.previous(events.StrikeMade)
    )
    draft.add(striker.stream, event, bundle="strike")
    draft.add(struck.stream, events.StrikeTaken(striker.name, event.strike), bundle="strike")
    draft.notices += fights.doubts_about(striker, event)
    draft.outcome = fights.strike_outcome(event.strike)


def fighter_resist(
    draft: Recording,
    fighter: Character,
    damage: Annotated[int, number("--damage", "The damage before resistance.", 0)],
    magic: Annotated[bool, switch("--magic", "It is magic.")] = False,
    psionic: Annotated[bool, switch("--psionic", "It is psionics.")] = False,
    d20: D20 = None,
) -> None:
    """Roll to resist magic or psionics.

    registrar fighter resist Garrick --magic --damage 9 --d20 11
    """
    if magic == psionic:
        raise InputError("Give either --magic or --psionic.")
    found = draft.character(fighter, GAME)
    event = fights.resist(found, "magic" if magic else "psionic", damage, d20, draft.previous(events.ResistanceRolled))
    draft.add(found.stream, event)
    draft.outcome = fights.resistance_outcome(event)


def fighter_spend(
    draft: Recording,
    fighter: Character,
    tp: Annotated[int | None, number("--tp", "Technical points.", 0)] = None,
    mp: Annotated[int | None, number("--mp", "Magic points.", 0)] = None,
    sp: Annotated[int | None, number("--sp", "Special points.", 0)] = None,
) -> None:
    """Spend TP, MP or SP.

    registrar fighter spend Ilse --mp 4 --note "Marsh light"
    """
    draft.add(draft.find(fighter, GAME).stream, events.PointsSpent(at_least_one(TP=tp, MP=mp, SP=sp)))


def fighter_damage(draft: Recording, fighter: Character, hp: HitPoints) -> None:
    """Lower current HP. It stops at 0.

    registrar fighter damage Garrick --hp 3
    """
    draft.add(draft.find(fighter, GAME).stream, events.FighterDamaged(hp))


def fighter_heal(draft: Recording, fighter: Character, hp: HitPoints) -> None:
    """Raise current HP. It stops at the maximum.

    registrar fighter heal Garrick --hp 6
    """
    draft.add(draft.find(fighter, GAME).stream, events.FighterHealed(hp))


def fighter_repair(
    draft: Recording,
    fighter: Character,
    armor: Annotated[str, name("ARMOR", "The armor.")],
    points: Annotated[int | None, number("--points", "How many armor points. All if not given.", 0)] = None,
) -> None:
    """Restore armor points.

    registrar fighter repair Garrick "Warded Mail" --points 10
    """
    found = draft.character(fighter, GAME)
    draft.add(found.stream, cards.repair(found, armor, points))


def fighter_new_day(
    draft: Recording,
    names: Annotated[list[str] | None, character("[NAME...]", "The fighters.")] = None,
    everyone: Annotated[bool, switch("--all", "Every active fighter, NPCs too.")] = False,
) -> None:
    """Restore TP, MP and SP, but not HP or armor.

    registrar fighter new-day --all
    """
    require_names_or_all(names, everyone)
    fighters = (
        draft.characters(names, GAME) if names else [each for each in draft.everyone(GAME) if each.status == ACTIVE]
    )
    if not fighters:
        raise InputError("There is no active fighter. See registrar roster.")
    for fighter in fighters:
        draft.add(fighter.stream, events.DayBegan())
