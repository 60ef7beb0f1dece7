"""What every command's parser does beyond Typer's own."""

import re
from collections import Counter
from typing import Any

from typer import TyperException
from typer.core import TyperCommand

from cli.terminal.spelling import quoted

ANY_AMOUNT = "--amount"
NO_CASCADE = "Only void and undo take --cascade. Void the later entries that would break, and then try this again."
DIE = re.compile(r"--d[0-9]+")
NUMBER = re.compile(r"[-+−(]?[0-9].*")


class StrictCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words = self._with_any_amounts(ctx, args)
        require_each_once(self, ctx, words)
        if self.name == "undo" and words and NUMBER.fullmatch(words[0]):
            way_out = f"If that is an entry, use registrar void {words[0][:20]}"
            ctx.fail(f"undo takes no number. Each one goes one of your commands further back. {way_out}")
        try:
            left_over = super().parse_args(ctx, list(words))
        except TyperException as error:
            if getattr(error, "option_name", None) == "--cascade" and hasattr(error, "possibilities"):
                ctx.fail(NO_CASCADE)
            raise
        if len(left_over) == 1 and left_over[0].isdecimal() and not ctx.resilient_parsing:
            self._offer_as_its_die(ctx, words, left_over[0])
        return left_over

    def _offer_as_its_die(self, ctx: Any, words: list[str], number: str) -> None:
        """A hit in a fight takes its dice bare, so a GM tries that elsewhere."""
        dice = [each.opts[0] for each in self.params if DIE.fullmatch(each.opts[0]) and ctx.params[each.name] is None]
        if len(dice) == 1 and words.count(number) == 1:
            meant = (f"{dice[0]} {word}" if word == number else _as_typed(word) for word in words)
            ctx.fail(f"Say which die: {ctx.command_path} {' '.join(meant)}")

    def _with_any_amounts(self, ctx: Any, words: list[str]) -> list[str]:
        """Only the campaign knows its games' units, so --pearls 4 is read as --amount pearls=4."""
        takes_value = {flag: not getattr(each, "is_flag", True) for each in self.get_params(ctx) for flag in each.opts}
        if ANY_AMOUNT not in takes_value:
            return words
        read, rest = [], list(words)
        while rest and rest[0] != "--":
            read.append(word := rest.pop(0))
            flag, equals, value = word.partition("=")
            if takes_value.get(word) and rest:
                read.append(rest.pop(0))
            elif flag.startswith("--") and flag not in takes_value and NUMBER.fullmatch(value or "".join(rest[:1])):
                read[-1:] = ANY_AMOUNT, f"{flag[2:]}={value if equals else rest.pop(0)}"
        return read + rest


def _as_typed(word: str) -> str:
    return word if re.fullmatch(r"--[\w-]+", word) else quoted(word)


def require_each_once(command: Any, ctx: Any, words: list[str]) -> None:
    """Typer would keep the last and drop the others."""
    flags = Counter(word.partition("=")[0] for word in words if word.startswith("--"))
    if max(flags.values(), default=0) > 1 and not ctx.resilient_parsing:
        for parameter, times in Counter(command.make_parser(ctx).parse_args(list(words))[2]).items():
            if times > 1 and not parameter.multiple:
                ctx.fail(f"{parameter.opts[0]} is given twice, and only one can count. Give it once.")
