"""What a character carries, as a sheet shows it."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from ledger.events import EMPTY
from projections.basics.layout import Fact, Facts
from projections.basics.wording import counted, first_few
from projections.engine.character import Character
from projections.mechanics.charges import left_in_copies


@frozen
class Carried:
    item: str
    quantity: int
    equipped: bool


@frozen
class CarriedWithCharges(Carried):
    # The charges left in each copy.
    charges: list[int]


def on_sheet(character: Character) -> list[Carried]:
    return [_carried(character, key, *each) for key, each in character.inventory.items() if each.quantity]


def _carried(character: Character, key: str, name: str, quantity: int) -> Carried:
    if charges := left_in_copies(character, name):
        return CarriedWithCharges(name, quantity, key in character.equipped, charges)
    return Carried(name, quantity, key in character.equipped)


def gear_row(inventory: Iterable[Carried]) -> Facts:
    return Facts("Gear", [*map(_fact, inventory)])


def _fact(carried: Carried) -> Fact:
    asides = ["equipped"] * carried.equipped
    if isinstance(carried, CarriedWithCharges):
        *others, last = carried.charges
        asides.append(f"charges {first_few(carried.charges, 5)}" if others else counted(last, "charge"))
    quantity = None if carried.quantity == 1 else f"×{carried.quantity:,}"
    return Fact(carried.item, quantity, f"inventory.{carried.item}", ", ".join(asides) or None)


def abilities_row(
    label: str, names: Iterable[str], charges: Mapping[str, int], costs: Mapping[str, str] = EMPTY
) -> Facts:
    def aside(name: str) -> str | None:
        left = counted(charges[name], "charge") if name in charges else None
        return ", ".join(filter(None, [costs.get(name), left])) or None

    return Facts(label, [Fact(name, None, f"{label.lower()}.{name}", aside(name)) for name in names], ", ")
