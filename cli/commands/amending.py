"""Changing one thing about an entry."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Annotated, Any, NamedTuple

import typer
from attrs import evolve

from cli.invocation.aliases import option_meant
from cli.invocation.circumstances import Before, InSession, On, Remarks
from cli.invocation.menu import VERB_OF, function_of
from cli.invocation.option_groups import AmendedBy, mark_on, parameters_of, returned_by
from cli.invocation.options import argument, whole
from cli.invocation.parsing import NO_CASCADE
from cli.invocation.program import command_named
from cli.invocation.shorthand import ANY_AMOUNT, NUMBER, goes_on_the_list
from cli.invocation.today import FromToday, resolved
from cli.terminal.spelling import flag_of
from ledger.errors import InputError, Words
from projections.application.amending import Amendment
from projections.basics.advice import Help, see
from projections.basics.formulas import symbol_of
from projections.basics.names import suggestion
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Instruction
from projections.engine.commands import Amend
from projections.mechanics.secrecy import Reveal

NO_USE: Mapping[str, Words] = {
    "--replace": ("amend takes the place of its own entry, so it has no use for --replace.",),
    "--cascade": (NO_CASCADE,),
    **dict.fromkeys(["--no-secret", "--no-npc"], ("A secret stays secret through any amendment.", *see(Help(Reveal)))),
}


def amend(
    campaign: Campaign,
    entry: Annotated[int, argument("N", whole(1), "The entry, or last.")],
    words: Annotated[
        list[str] | None,
        argument("[NAME...] [OPTION...]", str, "Whose share, if not everyone's, and options of the entry's command."),
    ] = None,
    on: On = None,
    session: InSession = None,
    before: Before = None,
    *,
    remarks: Remarks,
) -> Instruction:
    """Change one thing about an entry, with any option of the command that made it.

    registrar amend 12 --xp 1,200
    registrar amend 12 Mira --xp 900
    registrar amend 12 --note "Held the bridge alone"
    """
    circumstances = evolve(remarks, on=on, session=session, before=before)
    if not words:
        return Instruction(Amend(entry), circumstances)
    amendment = Amendment(campaign, entry)
    names, texts = _Options(amendment).sorted_out(words)
    changes: dict[Any, Any] = {}
    for option, own in texts.items():
        *groups, last = option.path
        reduce(lambda within, key: within.setdefault(key, {}), groups, changes)[last] = option.read(own, campaign)
    return Instruction(Amend(entry, names, changes, amendment.kind), circumstances)


class _Option(NamedTuple):
    flag: str
    # From a field of the command down to what it changes. Among `choices`, a class says whose.
    path: tuple[object, ...]
    # Typer's own.
    parameter: Any
    is_repeatable: bool = False

    def read(self, texts: Sequence[str], campaign: Campaign) -> Any:
        if len(texts) > 1 and not self.is_repeatable:
            raise InputError(f"{self.flag} is given twice, and only one can count. Give it once.")
        try:
            values = [self.parameter.type.convert(text, self.parameter, None) for text in texts] or [True]
        except typer.BadParameter as error:
            error.param_hint = repr(self.flag)
            raise InputError(error.format_message()) from None
        if self.parameter.opts == [ANY_AMOUNT]:
            return values[0][1]
        values = [resolved(each, campaign) if isinstance(each, FromToday) else each for each in values]
        return values if self.is_repeatable else values[0]


class _Options:
    """Those of the command that made an entry."""

    def __init__(self, amendment: Amendment) -> None:
        self._amendment, self._verb = amendment, VERB_OF[amendment.kind]
        self._typers = {each.name: each for each in command_named(self._verb).params}
        self._by_flag = {each.flag: each for each in self._within(function_of(self._verb), ())}

    def _within(self, form: Callable[..., object], path: tuple[object, ...]) -> Iterator[_Option]:
        for each in parameters_of(form):
            if each.builder:
                key = returned_by(each.builder) if path[-1:] == ("choices",) else each.name
                yield from self._within(each.builder, (*path, key))
            elif each.flag:
                yield _Option(each.flag, (*path, each.name), self._typers[each.name], self._typers[each.name].multiple)
            elif mark := mark_on(each.declared, AmendedBy):
                yield _Option(mark.flag, (*path, each.name), self._typers[each.name])

    def sorted_out(self, words: Sequence[str]) -> tuple[list[str], dict[_Option, list[str]]]:
        """The names, and each option with its values as typed. A switch has none."""
        names, texts, rest = list[str](), defaultdict[_Option, list[str]](list), list(words)
        while rest:
            flag, equals, value = (word := rest.pop(0)).partition("=")
            if not word.startswith("--"):
                # A note has no shares, so what stands alone is its new text.
                (texts[self._by_flag["--text"]] if "--text" in self._by_flag and " " in word else names).append(word)
                continue
            flag = option_meant(flag, self._by_flag)
            if flag in NO_USE:
                raise InputError(*NO_USE[flag])
            is_switch = flag in self._by_flag and getattr(self._by_flag[flag].parameter, "is_flag", False)
            values = [value] if equals else [rest.pop(0)] if rest and not is_switch else []
            if (
                ANY_AMOUNT in self._by_flag
                and values
                and (flag == ANY_AMOUNT or (flag not in self._by_flag and NUMBER.fullmatch(values[0])))
            ):
                texts[self._amount(pair := values[0] if flag == ANY_AMOUNT else f"{flag[2:]}={values[0]}")].append(pair)
            elif flag not in self._by_flag:
                near = suggestion(
                    flag[:40], [flag for each in self._typers.values() for flag in each.opts if flag.startswith("--")]
                )
                raise InputError(f"{self._verb} has no option {flag[:40]}.{near}", *self._amendment.in_full())
            elif bool(values) == is_switch:
                raise InputError(f"{flag} {'takes no' if is_switch else 'needs a'} value.")
            else:
                texts[option := self._by_flag[flag]] += values
                while (
                    option.is_repeatable
                    and rest
                    and rest[0][:2] != "--"
                    and goes_on_the_list(rest[0], option.parameter)
                ):
                    texts[option].append(rest.pop(0))
        return names, texts

    def _amount(self, pair: str) -> _Option:
        """Only the campaign knows its games' units, so any word can be one."""
        unit, general = symbol_of(pair.rpartition("=")[0]), self._by_flag[ANY_AMOUNT]
        return _Option(flag_of(unit), (*general.path[:-1], unit), general.parameter)
