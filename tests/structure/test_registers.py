"""A duplicate or a gap fails when code is loaded, and never as a damaged entry in front of a GM."""

from __future__ import annotations

from importlib import import_module

import pytest
import typer
from attrs import evolve, frozen

from cli.invocation.menu import COMMANDS, command_named
from cli.invocation.workspace import Workspace
from cli.terminal.spelling import typed
from ledger.events import CLASSES, VOCABULARIES, Event, event
from ledger.events.character import Approved
from ledger.events.corrections import Correction
from projections.application.steps import step_again
from projections.basics.violations import Violation
from projections.engine.character import SHARED_RULES
from projections.engine.rules import Rules
from projections.engine.sentences import Wording, tell
from projections.engine.subjects import load_subject_of
from projections.games import PACKAGES, game_from, system_of

GAMES = [game_from(engine, {"engine": engine, "name": "Any"}) for engine in PACKAGES]
for module in VOCABULARIES:
    import_module(module)
for cls in list(CLASSES.values()):
    load_subject_of(cls)


@frozen
class Waved(Event):
    pass


@frozen
class Bowed(Event):
    pass


def test_a_second_event_of_one_name_fails():
    with pytest.raises(TypeError, match="both stored as approved"):
        event("approved")(Waved)
    assert CLASSES["approved"] is Approved


@pytest.mark.parametrize("register", [Rules().apply, Wording().register], ids=["apply", "sentence"])
def test_a_second_function_for_one_event_fails(register):
    @register
    def first(event: Waved): ...

    with pytest.raises(TypeError, match="both for Waved"):

        @register
        def second(event: Bowed | Waved): ...


def test_a_subject_may_postpone_its_annotations():
    rules, done = Rules(), []

    @rules.check
    def check(character, event: Waved | Bowed):
        yield Violation("too-far", "Nobody sees it.")

    @rules.apply
    def apply(character, event: Waved, seq):
        done.append(event)

    assert apply.__annotations__["event"] == "Waved"
    rules.enact(None, Waved())
    assert done == [Waved()]
    assert rules.handlers(Bowed) == ([check], [])


@pytest.mark.parametrize("game", GAMES, ids=PACKAGES)
@pytest.mark.parametrize("gap", ["apply", "sentence"])
def test_a_game_with_a_gap_fails(game, gap, monkeypatch):
    @frozen
    class Saluted(Event):
        __module__ = f"{PACKAGES[game.engine]}.events"

    def function(event): ...

    function.__annotations__["event"] = Saluted
    rules, sentences = Rules(game.member.rules), Wording()
    monkeypatch.setitem(CLASSES, "saluted", Saluted)
    monkeypatch.setattr(tell, "of", lambda cls, of=tell.of: sentences.of(cls) or of(cls))
    registers = {"apply": rules.apply, "sentence": sentences.register}
    mend = registers.pop(gap)
    registers.popitem()[1](function)
    with pytest.raises(TypeError, match="Saluted"):
        evolve(game, member=evolve(game.member, rules=rules))
    mend(function)
    evolve(game, member=evolve(game.member, rules=rules))


def test_every_stored_kind_has_a_sentence():
    """A correction's is made from its entry, which says what it corrects."""
    assert [kind for kind, cls in CLASSES.items() if not (tell.of(cls) or issubclass(cls, Correction))] == []


def test_every_stored_kind_that_happens_to_a_character_has_an_apply():
    """That is any of a game's own, any about a character or its holdings, and any that a character's rules check."""
    registers = dict.fromkeys(["ledger.events.character", "ledger.events.holdings"], SHARED_RULES)
    registers |= {f"{PACKAGES[game.engine]}.events": game.member.rules for game in GAMES}
    handlers = {kind: registers.get(cls.__module__, SHARED_RULES).handlers(cls) for kind, cls in CLASSES.items()}
    needed = {kind for kind, cls in CLASSES.items() if cls.__module__ in registers or handlers[kind].checks}
    assert {"awarded", "cadet-enrolled", "fighter-added"} <= needed
    assert {kind for kind in needed if not handlers[kind].applies} == set()


def test_the_step_of_each_of_the_demos_deeds_parses(demo):
    with Workspace(demo.location).campaign() as campaign:
        seqs = [row.seq for row in campaign.log.rows() if system_of(row.stream) and row.target is None]
        deeds = campaign.deeds(seqs)
        steps = [step_again(campaign, deeds.version(seq)) for seq in seqs]
    assert len({step.verb for step in steps}) > 15
    assert [(step, problem) for step in steps if (problem := why_it_does_not_parse(step))] == []


def why_it_does_not_parse(step):
    if step.verb not in COMMANDS:
        return "no such command"
    try:
        return command_named(step.verb).make_context(step.verb, typed(step)[len(step.verb.split()) :]).args
    except typer.TyperException as error:
        return error.format_message()
