"""Starting, joining, leaving and ending a fight."""

from collections.abc import Sequence
from typing import Annotated

from cli.invocation.amounts import amounts_for
from cli.invocation.option_groups import From
from cli.invocation.options import Pair, TextPair, character, name, named, option, pair, switch, whole
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.names import key_of
from projections.fights.bestiary import MOST_FOES
from projections.fights.commands import EndFight, JoinFight, LeaveFight, StartFight


def _read_foe(text: str) -> tuple[str, int]:
    return pair("Goblin=3", whole(1, MOST_FOES))(text) if "=" in text else (limits.checked_name(text), 1)


Foes = Annotated[list[Pair] | None, option("--foe", "KIND[=COUNT]", _read_foe, "Foes of a kind. Repeatable.")]
Values = Annotated[
    list[TextPair] | None,
    option(
        "--value", "KEY=N", pair("HP=6", limits.checked_name), "One of the foe's numbers, such as HP=6. Repeatable."
    ),
]
Initiative = Annotated[
    list[Pair] | None,
    option(
        "--initiative",
        "NAME=N",
        pair("Goblin=12", whole()),
        "The initiative total of a character or a kind of foe. Repeatable.",
    ),
]
Against = Annotated[list[str] | None, named("--against", "NAME", "A character on the foes' side. Repeatable.")]
Hidden = Annotated[bool, switch("--hidden", "Players do not know of these foes until they meet them.")]


def _each_once(values: Sequence[tuple[str, str]] | None) -> dict[str, str]:
    if len({key_of(key) for key, _ in values or ()}) < len(values or ()):
        raise InputError(
            "One of a foe's numbers is given twice. They go to every foe of the command, "
            "so bring in a foe with other numbers afterwards, with registrar fight join."
        )
    return dict(values or ())


def fight_start(
    foes: Foes = None,
    values: Values = None,
    against: Against = None,
    title: Annotated[str | None, name("[TITLE]", "What the recap calls it.")] = None,
    party: Annotated[
        list[str] | None, named("--with", "NAME...", "The party, if not everyone: characters or players.")
    ] = None,
    hidden: Hidden = False,
    initiative: Initiative = None,
) -> StartFight:
    """Start a fight, against foes from the catalog or made up on the spot.

    registrar fight start "The toll bridge" --foe Goblin=3
    registrar fight start --foe "Big Rat" --value HP=6 --value attack=14
    """
    return StartFight(
        party=party or (),
        against=against or (),
        foes=foes or (),
        values=_each_once(values),
        initiative=initiative or (),
        title=title,
        hidden=hidden,
    )


def fight_join(
    foes: Foes = None,
    values: Values = None,
    against: Against = None,
    party: Annotated[list[str] | None, character("[NAME...]", "Characters on the party's side.")] = None,
    hidden: Hidden = False,
    initiative: Initiative = None,
) -> JoinFight:
    """Bring more characters or foes into the fight, or move one to the other side.

    registrar fight join --foe Goblin=2
    registrar fight join --against Mira
    """
    return JoinFight(
        party=party or (),
        against=against or (),
        foes=foes or (),
        values=_each_once(values),
        initiative=initiative or (),
        hidden=hidden,
    )


def fight_leave(names: Annotated[list[str], character("NAME...", "The combatants.")]) -> LeaveFight:
    """Take combatants out of the fight.

    registrar fight leave goblin2
    """
    return LeaveFight(names)


def fight_end(
    award: Annotated[bool, switch("--award", "Split the XP of the foes that are down among the party.")] = False,
    loot: Annotated[str | None, named("--loot", "NAME", "The character or stash that takes their loot.")] = None,
    *,
    amounts: Annotated[dict[str, int], From(amounts_for("award"))],
    split: Annotated[
        bool, switch("--split", "Divide the amounts among the party, instead of giving them to each.")
    ] = False,
) -> EndFight:
    """End the fight, and with it the effects that count turns.

    registrar fight end --award
    registrar fight end --xp 100
    """
    return EndFight(award, loot, amounts, split)
