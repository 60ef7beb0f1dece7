"""What a cadet's sheet shows."""

from collections.abc import Iterator

from cli.games.layout import Detail, Fact, Facts, Gauge, Layout, Measure, Prose, effects_row, gear_row, lay_out, tags_of
from projections.games.academy.sheet import CadetSheet
from projections.games.academy.vocabulary import POOLS

KINDS = {"classes": "Training", "class_credits": "Training", "abilities": "Abilities"}
KINDS |= {"operation": "Travel", "site": "Travel"}


@lay_out.register
def _cadet(sheet: CadetSheet) -> Layout:
    current, derived = sheet.current, sheet.derived
    return Layout(
        name=sheet.name,
        description=sheet.description,
        tags=tags_of(sheet) + ["down"] * sheet.down,
        gauges=[
            Gauge("XP", sheet.xp, sheet.xp_for_next_level, "xp", Measure.PROGRESS),
            Gauge("HP", current["HP"], derived["HP"], "current.HP", Measure.HEALTH),
            *(Gauge(pool, current[pool], derived[pool], f"current.{pool}", is_minor=True) for pool in ("KI", "AR")),
        ],
        counters=[Fact("JP", sheet.jp, "jp"), Fact("Credits", sheet.credits, "credits")],
        tiles=[
            [Fact(stat, score, stat, f"{sheet.modifiers[stat]:+}") for stat, score in sheet.stats.items()],
            [Fact(key, value, key) for key, value in derived.items() if key not in POOLS],
        ],
        rows=[
            Detail("Where", sheet.whereabouts),
            Facts("Classes", [Fact(name, levels, f"classes.{name}") for name, levels in sheet.classes.items()], ", "),
            Detail("Element", sheet.element and sheet.element.title()),
            Facts("Attack", list(_attacks(sheet))),
            Facts("Defense", [Fact(mode, total, f"defense.{mode}") for mode, total in sheet.defense.items()]),
            gear_row(sheet.inventory),
            Facts("Abilities", [Fact(name, None, f"abilities.{name}") for name in sheet.abilities], ", "),
            effects_row(sheet.effects),
            Detail("Player", sheet.player),
            Prose("Traits", sheet.traits),
            Prose("Background", sheet.background),
            Prose("Biography", sheet.bio),
        ],
        next=sheet.next,
        place=sheet.whereabouts,
        kinds=KINDS,
    )


def _attacks(sheet: CadetSheet) -> Iterator[Fact]:
    for attack in sheet.attacks[::-1]:
        weapon = attack.weapon
        yield Fact(weapon, attack.total, f"attacks.{weapon}", "magical" if weapon in sheet.magical_weapons else None)
    yield Fact("magic", sheet.unarmed_magical_attack, "unarmed_magical_attack")
    yield Fact("BRK", sheet.brk_attack, "brk_attack")
