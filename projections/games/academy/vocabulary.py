"""The Academy's own words, and the other ways that people write them."""

from collections.abc import Iterable

from ledger.errors import InputError
from projections.basics.names import key_of, pick
from projections.mechanics.levels import one_by_one

STAT_NAMES = {
    "STR": "Strength",
    "CON": "Constitution",
    "AGI": "Agility",
    "DEX": "Dexterity",
    "INT": "Intellect",
    "SPR": "Spirit",
}
STATS = tuple(STAT_NAMES)
DERIVED_NAMES = {
    "FOR": "Fortitude",
    "WIL": "Will",
    "CHA": "Charisma",
    "MV": "Move",
    "AP": "Action Points",
    "ASS": "Assist Power",
    "PR": "Physical Resistance",
    "BRK": "Break",
    "MR": "Magical Resistance",
    "Fame": "Fame",
    "HP": "Hit Points",
    "AR": "Armor Rating",
    "KI": "Ki",
}
DERIVED = tuple(DERIVED_NAMES)
XP, JP, CREDITS, FAME = "XP", "JP", "Credits", "Fame"
POOLS = ("HP", "KI", "AR")
MODIFIER_KEYS = (*STATS, *DERIVED, "proficiency", "attack")

SPECIES = ("human", "brute", "mind", "speed", "savage", "silent")
NO_ELEMENT = "none"
ELEMENTS = ("fire", "air", "earth", "water", "spiritual")

ATTACK_STAT = {"melee": "STR", "ranged": "DEX", "magic": "INT", "healing": "SPR"}
MAGICAL_WEAPONS = ("magic", "healing")
TIERED_KINDS = (*ATTACK_STAT, "armor", "shield")
ITEM_KINDS = (*TIERED_KINDS, "accessory", "supply")
REST = "Rest"


def read_stat(text: str) -> str:
    spelled_out = {key_of(name): stat for stat, name in STAT_NAMES.items()}
    return spelled_out.get(key_of(text)) or pick(text, STATS, "core stat")


def read_species(text: str) -> str:
    subtype = key_of(text).replace("fauna", "").strip(" -_(),:/")
    if not subtype:
        raise InputError(f"Which Fauna? Choose a subtype: {', '.join(SPECIES[1:])}.")
    return pick(subtype, SPECIES, "species")


def read_element(text: str) -> str:
    return pick(text, (*ELEMENTS, NO_ELEMENT), "element")


def species_title(species: str) -> str:
    return "Human" if species == "human" else f"{species.title()} Fauna"


def read_stats(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(read_stat, one_by_one(texts)))
