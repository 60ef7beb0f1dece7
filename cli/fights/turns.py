"""What a combatant can do with a turn."""

from collections.abc import Callable
from typing import Annotated, Any

from cli.games import EXTENSIONS, part_of
from cli.invocation.acts import D20s, Roll, Targets, Thing
from cli.invocation.option_groups import From, keyword, taking
from cli.invocation.options import D20, argument, character, given, named, number, whole
from cli.invocation.recording import Recording
from projections.fights import turns
from projections.mechanics.acts import Using

By = Annotated[str | None, named("--by", "NAME", "Act out of turn, which leaves the order alone.")]


def _choices_of_every_game() -> Callable[..., dict[str, Any]]:
    modules = filter(None, (part_of(engine, "fights") for engine in EXTENSIONS))
    return taking(
        lambda **each: {key: value for choices in each.values() for key, value in choices.items()},
        [keyword(f"game{n}", Annotated[Any, From(module.hit_choices)]) for n, module in enumerate(modules)],
    )


def fight_hit(
    draft: Recording,
    target: Annotated[str, character("TARGET", "Who is attacked.")],
    dice: Annotated[
        list[int] | None, argument("[DIE...]", whole(), "The d20, the total of the damage dice, and the armor's d20.")
    ] = None,
    d20: D20 = None,
    *,
    choices: Annotated[dict[str, Any], From(_choices_of_every_game())],
    bonus: Annotated[int | None, number("--bonus", "Added to the attack.")] = None,
    by: By = None,
) -> None:
    """Attack, for whoever's turn it is. Dice that are not given are rolled.

    registrar fight hit goblin1 12 4
    registrar fight hit hound2 --d20 20 --magical
    """
    draft.record(turns.hit(draft, target, dice or (), choices | given(d20=d20, bonus=bonus), by))


def fight_use(
    draft: Recording, thing: Thing, targets: Targets = None, roll: Roll = None, d20s: D20s = None, by: By = None
) -> None:
    """Use an ability, a tech, a power or an item, for whoever's turn it is.

    registrar fight use Fireball goblin1 goblin2 --roll 8 --d20 3 --d20 15
    """
    draft.record(turns.use(draft, Using(thing, roll, d20s or ()), targets or (), by))


def fight_rest(
    draft: Recording,
    d4: Annotated[int | None, number("--d4", "The d4's face. Rolled if not given.", 1, 4)] = None,
    by: By = None,
) -> None:
    """Spend the turn resting.

    registrar fight rest --d4 2
    """
    draft.record(turns.rest(draft, d4, by))


def fight_assist(draft: Recording, ally: Annotated[str, character("ALLY", "Who is helped.")], by: By = None) -> None:
    """Spend the turn adding to an ally's next attack.

    registrar fight assist Zoë
    """
    draft.record(turns.assist(draft, ally, by))


def fight_pass(draft: Recording, by: By = None) -> None:
    """Let the turn go.

    registrar fight pass
    """
    draft.record(turns.pass_(draft, by))
