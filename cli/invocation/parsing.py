"""What every command's parser does beyond Typer's own."""

import re
from collections import Counter
from functools import cached_property
from typing import Any

from typer import TyperException
from typer.core import TyperCommand

from cli.invocation.shorthand import NUMBER, Shorthand
from cli.invocation.titles import NameOrTitle

NO_CASCADE = "Only void and undo take --cascade. Void the later entries that would break, and then try this again."
# Words, one to a line, from one that opens a single quote to a later one that closes it.
SINGLY_QUOTED = re.compile(r"^'[^\s']+\n(?:[^\s']+\n)*[^\s']+'$", re.MULTILINE)


class StrictCommand(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return getattr(ctx, "parameters_in_use", None) or super().get_params(ctx)

    def _parse_what_is_named(self, ctx: Any, words: list[str]) -> list[str]:
        """Typer would go through every option for each line of a notes file, and most lines name two or three."""
        flags = {word.partition("=")[0] for word in words if word.startswith("-")}
        if ctx.resilient_parsing or not flags <= self._optional.keys():
            return super().parse_args(ctx, words)
        ctx.params.update(self._defaults)
        ctx.parameters_in_use = [*self._essential, *dict.fromkeys(self._optional[flag] for flag in flags)]
        try:
            return super().parse_args(ctx, words)
        finally:
            ctx.parameters_in_use = None

    @cached_property
    def _optional(self) -> dict[str, Any]:
        return {flag: each for each in self.params if each not in self._essential for flag in each.opts}

    @cached_property
    def _essential(self) -> list[Any]:
        return [each for each in self.params if each.required or each.param_type_name == "argument"]

    @cached_property
    def _defaults(self) -> dict[str, Any]:
        blank = self.context_class(self)
        return {each.name: each.handle_parse_result(blank, {}, [])[0] for each in self._optional.values()}

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        shorthand = Shorthand(self.get_params(ctx), args)
        # The words of amend are another command's.
        words = args if ctx.ignore_unknown_options else shorthand.in_full()
        if SINGLY_QUOTED.search("\n".join(args)) and not ctx.resilient_parsing:
            ctx.fail("Single quotes do not keep words together here. Use double quotes.")
        require_each_once(self, ctx, words)
        if self.name == "undo" and words and NUMBER.fullmatch(words[0]):
            way_out = f"If that is an entry, use registrar void {words[0][:20]}"
            ctx.fail(f"undo takes no number. Each one goes one of your commands further back. {way_out}")
        try:
            left_over = self._parse_what_is_named(ctx, list(words))
        except TyperException as error:
            if getattr(error, "option_name", None) == "--cascade" and hasattr(error, "possibilities"):
                ctx.fail(NO_CASCADE)
            raise
        if shorthand.list_before_title and not ctx.resilient_parsing:
            ctx.params["title"] = NameOrTitle(ctx.params["title"], shorthand.list_before_title.name)
        return left_over


def require_each_once(command: Any, ctx: Any, words: list[str]) -> None:
    """Typer would keep the last and drop the others."""
    flags = Counter(word.partition("=")[0] for word in words if word.startswith("--"))
    if max(flags.values(), default=0) > 1 and not ctx.resilient_parsing:
        for parameter, times in Counter(command.make_parser(ctx).parse_args(list(words))[2]).items():
            if times > 1 and not parameter.multiple:
                ctx.fail(f"{parameter.opts[0]} is given twice, and only one can count. Give it once.")
