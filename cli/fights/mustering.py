"""Starting, joining, leaving and ending a fight."""

from typing import Annotated, Any

from cli.invocation.option_groups import From
from cli.invocation.options import character, name, named, option, pair, switch, whole
from cli.invocation.recording import Recording
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.names import key_of
from projections.fights import mustering
from projections.fights.bestiary import MOST_FOES


def _read_foe(text: str) -> tuple[str, int]:
    return pair("Goblin=3", whole(1, MOST_FOES))(text) if "=" in text else (limits.checked_name(text), 1)


def _opponents(
    foes: Annotated[list[Any] | None, option("--foe", "KIND[=COUNT]", _read_foe, "Foes of a kind. Repeatable.")] = None,
    values: Annotated[
        list[Any] | None,
        option("--value", "KEY=N", pair("HP=6", limits.checked_name), "Of a foe that is in no catalog. Repeatable."),
    ] = None,
    against: Annotated[
        list[str] | None, named("--against", "NAME", "A character on the foes' side. Repeatable.")
    ] = None,
) -> mustering.Newcomers:
    if len({key_of(key) for key, _ in values or ()}) < len(values or ()):
        raise InputError("A key of --value is given twice. Give it once.")
    return mustering.Newcomers((), against or (), foes or (), dict(values or ()))


Opponents = Annotated[mustering.Newcomers, From(_opponents)]


def fight_start(
    draft: Recording,
    opponents: Opponents,
    title: Annotated[str | None, name("[TITLE]", "What the recap calls it.")] = None,
    party: Annotated[
        list[str] | None, named("--with", "NAME", "One of the party, if not everyone. Repeatable.")
    ] = None,
) -> None:
    """Start a fight, against foes from the catalog or made up on the spot.

    registrar fight start "The toll bridge" --foe Goblin=3
    registrar fight start --foe "Big Rat" --value HP=6 --value attack=14
    """
    draft.record(mustering.start(draft, opponents._replace(party=party or ()), title))


def fight_join(
    draft: Recording,
    opponents: Opponents,
    party: Annotated[list[str] | None, character("[NAME...]", "Characters on the party's side.")] = None,
) -> None:
    """Bring more characters or foes into the fight.

    registrar fight join --foe Goblin=2
    """
    draft.record(mustering.join(draft, opponents._replace(party=party or ())))


def fight_leave(draft: Recording, names: Annotated[list[str], character("NAME...", "The combatants.")]) -> None:
    """Take combatants out of the fight.

    registrar fight leave goblin2
    """
    draft.record(mustering.leave(draft, names))


def fight_end(
    draft: Recording,
    award: Annotated[bool, switch("--award", "Split the XP of the foes that are down among the party.")] = False,
) -> None:
    """End the fight, and with it the effects that count turns.

    registrar fight end --award
    """
    draft.record(mustering.end(draft, award))
