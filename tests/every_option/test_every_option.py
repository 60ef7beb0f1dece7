"""Nothing typed is dropped: every option of every command changes what is recorded or what is printed."""

import pytest

from cli.invocation.menu import COMMANDS
from tests.every_option.lines import EXCEPTIONS, LINES
from tests.every_option.trials import Stage, options_of, trials_in, trials_of

WITH_OPTIONS = [name for name in ("", *COMMANDS) if any((name, each) not in EXCEPTIONS for each in options_of(name))]


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    return Stage(tmp_path_factory.mktemp("stage"))


def faults_of(stage, trials):
    for option, scene, without, given in trials:
        outcome = stage.outcome(scene, given)
        if outcome.answer.code:
            yield f"{given}: proves nothing of {option}, since it fails: {outcome.answer.err}"
        elif outcome == stage.outcome(scene, without):
            yield f"{given}: {option} changes nothing"


@pytest.mark.parametrize("name", WITH_OPTIONS)
def test_every_option_changes_what_is_recorded_or_printed(stage, name):
    trials = [trial for trial in trials_of(name) if (name, trial.option) not in EXCEPTIONS]
    untried = {option for option in options_of(name) if (name, option) not in EXCEPTIONS}
    assert untried - {trial.option for trial in trials} == set(), "Try these in lines.py."
    # If the same line could come out differently, any option would seem to count.
    _, scene, without, _ = trials[0]
    assert stage.played(scene, without) == stage.outcome(scene, without)
    assert list(faults_of(stage, trials)) == []


def test_an_option_that_changes_nothing_or_only_fails_is_found(stage):
    _, *trials = trials_in("award", "Ada Ben --xp 10 [--each] [--split] [--gold 1]")
    nothing, failure = faults_of(stage, trials)
    assert nothing.endswith("--each changes nothing")
    assert "proves nothing of --gold" in failure


def test_no_line_or_exception_outlives_its_command():
    assert set(LINES) <= set(WITH_OPTIONS)
    assert [(name, option) for name, option in EXCEPTIONS if option not in options_of(name)] == []
