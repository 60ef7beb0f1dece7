"""A way out is a command, which only the command line spells. Each must come out as something that can be typed."""

import ast
from importlib import import_module

import attrs
import pytest

from cli.invocation.menu import COMMANDS, VERB_OF, form_of
from cli.invocation.option_groups import parameters_of
from cli.terminal.spelling import spelled
from projections.application.assembly import REGISTRY
from projections.application.notes.lines import RunNotes
from projections.application.tables.table import ImportTable
from projections.basics.advice import Input, Page
from projections.engine.commands import Amend, Found, LoadGame
from projections.mechanics.verbs import Verb
from tests.gm import ROOT
from tests.structure.test_boundaries import files_of

COMMAND_CLASSES = [each for each in VERB_OF if isinstance(each, type)]
# An interface builds these from a file or from other options.
NOT_FIELD_BY_FIELD = (RunNotes, ImportTable, Amend)
# Only a command of one game's own gives the first, and the command line works out the others.
UNTYPED = {(Verb, "game"), (Verb, "choices"), (LoadGame, "reserved")}


@pytest.mark.parametrize("cls", [each for each in COMMAND_CLASSES if each not in NOT_FIELD_BY_FIELD])
def test_each_field_of_a_command_is_a_parameter_of_its_function(cls):
    parameters = {each.name for each in parameters_of(form_of(cls))}
    untyped = {name for base, name in UNTYPED if issubclass(cls, base)}
    assert set(attrs.fields_dict(cls)) - parameters - untyped == set()


def test_every_command_that_is_typed_can_be_executed():
    assert [cls for cls in COMMAND_CLASSES if not (REGISTRY.handlers[cls] or REGISTRY.procedures[cls])] == [Found]


def inputs_in(path):
    module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Call(func=ast.Name(id="Input"), args=[ast.Name(id=owner), ast.Constant(value=name), *_]):
                yield Input(getattr(module, owner), name)


def test_every_input_that_a_message_names_is_an_option():
    inputs = [each for path in files_of("projections") for each in inputs_in(path)]
    assert len(inputs) > 50
    assert [each for each in inputs if not spelled([each]).startswith("--")] == []


@pytest.mark.parametrize("page", Page)
def test_every_page_is_shown_by_a_command(page):
    assert spelled([page]).removeprefix("registrar ") in COMMANDS
