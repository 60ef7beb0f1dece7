"""What a fighter's sheet shows."""

from cli.games.layout import (
    Card,
    Detail,
    Fact,
    Facts,
    Gauge,
    Layout,
    Measure,
    Prose,
    effects_row,
    gear_row,
    lay_out,
    tags_of,
)
from ledger.advice import Step
from projections.games.battle_values.sheet import CardFace, FighterSheet

KINDS = {"techs": "Techs", "powers": "Powers", "base_attack": "Training", "card": "Battle cards"}


@lay_out.register
def _fighter(sheet: FighterSheet) -> Layout:
    values = sheet.values
    bonuses = [Fact(key, f"{values[f'{key}_bonus']:+}", f"{key}_bonus") for key in ("attack", "damage")]
    resistances = {"magic": "magic_resistance", "psionics": "psionic_resistance"}
    techs = [Fact(name, None, f"techs.{name}", f"{tp} TP" if tp else None) for name, tp in sheet.tech_costs.items()]
    return Layout(
        name=sheet.name,
        description=sheet.description,
        tags=tags_of(sheet) + ["down"] * sheet.down,
        gauges=[
            Gauge(
                pool, points, values[pool] or 0, f"current.{pool}", Measure.HEALTH if pool == "HP" else Measure.RESERVE
            )
            for pool, points in sheet.current.items()
            if points is not None
        ],
        counters=[fact for fact in (Fact("XP", sheet.xp, "xp"), Fact("Gold", sheet.gold, "gold")) if fact.value],
        tiles=[[Fact(key, score, key) for key, score in sheet.attributes.items()]],
        rows=[
            Facts(
                "Values",
                [*bonuses, *(Fact(key, values[key], key) for key in ("evasiveness", "initiative", "movement"))],
            ),
            Facts("Resistance", [Fact(label, values[key], key) for label, key in resistances.items()]),
            Facts(
                "Base attack", [Fact(kind, f"{n:+}", f"base_attack.{kind}") for kind, n in sheet.base_attack.items()]
            ),
            Facts("Techs", techs, ", "),
            Facts("Powers", [Fact(name, None, f"powers.{name}") for name in sheet.powers], ", "),
            gear_row(sheet.inventory),
            effects_row(sheet.effects),
            Detail("Player", sheet.player),
            Prose("Biography", sheet.bio),
        ],
        cards=[_card(card, card.name == sheet.card) for card in sheet.cards],
        advice=() if sheet.cards else ("Write a battle card with ", Step("fighter card"), "."),
        kinds=KINDS,
    )


def _card(card: CardFace, is_wielded: bool) -> Card:
    return Card(
        card.name,
        " · ".join(filter(None, [card.weapon or "Bare hands", card.armor])),
        [Fact(label, text, f"cards.{card.name}.{key}") for label, (text, key) in _lines(card).items()],
        "wielded" if is_wielded else None,
    )


def _lines(card: CardFace) -> dict[str, tuple[str, str]]:
    """A card as it is read in a fight, with nothing left to add up. Each line has its text and its field."""
    critical = "20" if card.critical == 20 else f"{card.critical}–20"
    armor = f"roll 1–{card.armor_rating}, " if card.armor_rating else ""
    face = {
        "Attack": (f"d20{card.attack:+}", "attack"),
        "Damage": (f"{card.damage}, ×2 on {critical}", "damage"),
        "Evasiveness": (str(card.evasiveness), "evasiveness"),
        "Initiative": (str(card.initiative), "initiative"),
        "Movement": (str(card.movement), "movement"),
    }
    if card.armor:
        face["Armor"] = f"{armor}{card.armor_points}/{card.armor_points_maximum} pts", "armor_rating"
    for label, against in (("Magic", "magic"), ("Psionics", "psionic")):
        absorbs, resists = card.absorbs_and_resists[against]
        bands = [f"armor 1–{absorbs}"] * bool(absorbs) + [f"half {absorbs + 1}–{resists}"] * (resists > absorbs)
        face[label] = ", ".join(bands) or "no resistance", f"{against}_resistance"
    return face
