"""What a combatant can do with a turn."""

from typing import Annotated

from cli.invocation.acts import D20s, Roll, Targets, Thing, Weapon
from cli.invocation.choices import of_every_game
from cli.invocation.options import D20, argument, character, named, number, whole
from projections.fights.commands import Assist, DelayTurn, Hit, PassTurn, RestInFight, UseInFight
from projections.mechanics.verbs import Choices

By = Annotated[str | None, named("--by", "NAME", "Who acts, if it is not their turn. The order does not change.")]


def fight_hit(
    target: Annotated[str, character("TARGET", "Who is attacked.")],
    dice: Annotated[
        list[int] | None, argument("[DIE...]", whole(), "The d20, the total of the damage dice, and the armor's d20.")
    ] = None,
    d20: D20 = None,
    *,
    choices: Annotated[list[Choices], of_every_game("hit")],
    bonus: Annotated[int, number("--bonus", "Added to the attack.")] = 0,
    weapon: Weapon = None,
    by: By = None,
) -> Hit:
    """Attack, for whoever's turn it is. Dice that are not given are rolled.

    registrar fight hit goblin1 12 4
    registrar fight hit hound2 --d20 20 --magical
    """
    return Hit(target, dice or (), d20, bonus, choices, weapon, by=by)


def fight_use(thing: Thing, targets: Targets = None, roll: Roll = None, d20s: D20s = None, by: By = None) -> UseInFight:
    """Use an ability, a tech, a power or an item, for whoever's turn it is.

    registrar fight use Fireball goblin1 goblin2 --roll 8 --d20 3 --d20 15
    """
    return UseInFight(thing, targets or (), roll, d20s or (), by=by)


def fight_rest(
    d4: Annotated[int | None, number("--d4", "The d4's face. Rolled if not given.", 1, 4)] = None,
    by: By = None,
) -> RestInFight:
    """Spend the turn resting.

    registrar fight rest --d4 2
    """
    return RestInFight(d4, by=by)


def fight_assist(ally: Annotated[str, character("ALLY", "Who is helped.")], by: By = None) -> Assist:
    """Spend the turn adding to an ally's next attack.

    registrar fight assist Zoë
    """
    return Assist(ally, by=by)


def fight_pass(by: By = None) -> PassTurn:
    """Let the turn go.

    registrar fight pass
    """
    return PassTurn(by=by)


def fight_delay(
    after: Annotated[str | None, named("--after", "NAME", "Whom to wait for. Default: whoever is next.")] = None,
) -> DelayTurn:
    """Put this turn off until somebody else has acted.

    registrar fight delay --after goblin2
    """
    return DelayTurn(after)
