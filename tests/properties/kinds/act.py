import shlex
from dataclasses import replace


def date(day):
    return f"2026-02-{day:02}"


def flags(options):
    """None and False are left out, and True is a bare flag."""
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    return "".join(f" --{name}" + f" {shlex.quote(str(value))}" * (value is not True) for name, value in given.items())


class Act:
    """What one version of a deed says. Each kind is a frozen dataclass, which gives:

    - `command`, and `arguments` and `options` for what follows it
    - `draw(luck, game)`, a class method that makes a random one
    - `play(world)`, which changes the world whatever it breaks, and returns or yields the violations
    """

    # The fields that `amend` may change.
    amendable = ()
    # The fields that hold dice.
    dice = ()
    only_passes_things_on = False
    starts_a_session = False

    @property
    def parties(self):
        """The character of each of its entries, in order. None is the campaign."""
        return (self.who,)

    def arguments(self):
        return self.parties

    def options(self):
        return {}

    def line(self):
        return f"{self.command} {shlex.join(map(str, self.arguments()))}".strip() + flags(self.options())

    def settled(self, world):
        """With the prices, dice and damage that are fixed when it is recorded, and that no later correction moves."""
        return self

    def amended(self, luck, game):
        """With one option changed, if a few draws find another value for one."""
        for name in luck.choices(self.amendable, k=5) if self.amendable else ():
            value = getattr(self.draw(luck, game), name)
            if value not in (None, getattr(self, name)):
                return replace(self, **{name: value})
        return None

    def typed_right(self, world):
        """The lines that record it afresh in this world, with what was settled."""
        return [self.line()]
