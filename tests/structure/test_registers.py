"""A duplicate or a gap fails when the registry is assembled, and never as a damaged entry in front of a GM."""

from __future__ import annotations

import ast
import shlex

import pytest
from attrs import frozen

from cli.invocation.menu import VERB_OF, function_of
from cli.invocation.program import command_named
from cli.invocation.wiring import instruction_from
from cli.invocation.workspace import Workspace
from cli.terminal.spelling import spelled
from ledger.events import Event, event
from ledger.events.holdings import Awarded
from projections.application.assembly import REGISTRY, RULESETS, assemble
from projections.basics.violations import Violation
from projections.engine.character import Character
from projections.engine.recall import command_of
from projections.engine.registry import Ruleset, Subject
from projections.engine.streams import system_of
from tests.structure.test_boundaries import files_of, found_by


@event("waved")
@frozen
class Waved(Event):
    pass


@event("bowed")
@frozen
class Bowed(Event):
    pass


def told(event: Waved | Bowed):
    return "greeted"


def apply(character: Character, event: Waved, seq):
    character.name = "Greeter"


def check(character: Character, event: Waved | Bowed):
    yield Violation("too-far", "Nobody sees it.")


def with_a_game_of(**parts):
    return assemble([*RULESETS, Ruleset("manners", None, [Subject(**parts)])])


def test_a_second_event_of_one_name_fails():
    namesake = event("approved")(type("Nodded", (Event,), {}))
    with pytest.raises(TypeError, match="both stored as approved"):
        with_a_game_of(events=[namesake])


@pytest.mark.parametrize(("part", "first"), [("applies", apply), ("sentences", told)])
def test_a_second_function_for_one_event_fails(part, first):
    def second(character: Character, event: Bowed | Waved): ...

    with pytest.raises(TypeError, match="are both for"):
        with_a_game_of(**{part: [first, second]})


def test_a_subject_may_postpone_its_annotations():
    registry = with_a_game_of(events=[Waved], sentences=[told], checks=[check], applies=[apply])
    assert apply.__annotations__["event"] == "Waved"
    assert registry.rules(Character, Waved) == ([check], [apply])
    assert registry.rules(Character, Bowed) == ([check], [])


def test_assembling_one_registry_leaves_another_alone():
    with_a_game_of(events=[Waved], sentences=[told], checks=[check], applies=[apply])
    assert "waved" not in REGISTRY.codec.classes
    assert REGISTRY.rules(Character, Waved) == ([], [])


@pytest.mark.parametrize(("parts", "gap"), [({"sentences": [told]}, "an apply"), ({"applies": [apply]}, "a sentence")])
def test_a_game_with_a_gap_fails(parts, gap):
    with pytest.raises(TypeError, match=f"Waved needs {gap}"):
        with_a_game_of(events=[Waved], **parts)


def test_every_stored_kind_that_happens_to_any_character_has_an_apply():
    shared = ("ledger.events.character", "ledger.events.holdings")
    rules = {cls: REGISTRY.rules(Character, cls) for cls in REGISTRY.codec.classes.values()}
    needed = [cls for cls in rules if cls.__module__ in shared or rules[cls].checks]
    assert Awarded in needed
    assert [cls for cls in needed if not rules[cls].applies] == []


def never_used(source):
    nodes = list(ast.walk(tree := ast.parse(source)))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    private = (each for each in tree.body if isinstance(each, ast.FunctionDef) and each.name.startswith("_"))
    return [(each.lineno, each.name) for each in private if each.name not in used and not each.decorator_list]


def test_no_check_or_apply_is_left_out_of_its_subject():
    assert never_used("def _check(character, event): ...") == [(1, "_check")]
    assert found_by(never_used, files_of("projections")) == []


def test_the_command_of_each_of_the_demos_deeds_is_spelled_so_that_it_is_read_back(demo):
    workspace = Workspace(demo.location)
    with workspace.campaign() as campaign:
        seqs = [row.seq for row in campaign.log.rows() if system_of(row.stream) and row.target is None]
        deeds = campaign.deeds(seqs)
        commands = [command_of(campaign, deeds.version(seq)) for seq in seqs]
    assert len(set(map(type, commands))) > 15
    for command in commands:
        verb, line = VERB_OF[type(command)], spelled([command])
        given = command_named(verb).make_context(verb, shlex.split(line)[1 + len(verb.split()) :]).params
        assert spelled([instruction_from(function_of(verb), given, workspace)]) == line
