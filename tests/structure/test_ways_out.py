"""A way out names its command and options as text, so a rename would leave a GM with advice that cannot be typed."""

import ast

import pytest

from cli.invocation.menu import COMMANDS, command_named, root
from cli.terminal.spelling import flag_of
from tests.structure.test_boundaries import files_of, found_by

# A step with no verb is the program itself.
VERBS = ["", *COMMANDS]


def flags_of(verb):
    command = command_named(verb) if verb else root()
    return {"--help", *(flag for parameter in command.params for flag in parameter.opts)}


def every_flag():
    return set().union(*map(flags_of, VERBS))


def written_calls(source, *names):
    """Those whose first argument is written out, with it."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=first), *_]) if name in names:
                yield node, first


def untypable_steps(source):
    for call, verb in written_calls(source, "Step", "see"):
        if verb not in VERBS:
            yield call.lineno, verb
        else:
            flags = {flag_of(each.arg) for each in call.keywords if each.arg}
            # `amend` takes the options of whichever command made its entry.
            taken = every_flag() if verb == "amend" else flags_of(verb)
            yield from ((call.lineno, f"{verb} {flag}") for flag in flags - taken)


def untypable_options(source):
    for call, name in written_calls(source, "Option"):
        if flag_of(name) not in every_flag():
            yield call.lineno, name


@pytest.mark.parametrize("finder", [untypable_steps, untypable_options])
def test_every_way_out_can_be_typed(finder):
    assert found_by(finder, files_of("cli", "ledger", "projections")) == []


def test_the_finders_find():
    source = 'Step("arive"), see("arrive", at="Reed", site="Reed"), Option("on"), Option("upon")'
    assert list(untypable_steps(source)) == [(1, "arive"), (1, "arrive --site")]
    assert list(untypable_options(source)) == [(1, "upon")]
