import re
import shlex

import pytest

from cli.invocation.menu import COMMANDS
from cli.invocation.program import command_named, manual_of
from projections.application.assembly import REGISTRY
from tests.gm import ROOT
from tests.manual.__main__ import GENERATED
from tests.manual.transcripts import play, steps_in

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "".join(page.read_text("utf-8") for page in PAGES if page not in GENERATED)


def by_name(page):
    return page.name


@pytest.mark.parametrize("page", [page for page in PAGES if steps_in(page)], ids=by_name)
def test_a_page_s_commands_give_the_output_that_it_shows(page, installed, fork, tmp_path):
    play(page, tmp_path, installed, fork)


@pytest.mark.parametrize("page", GENERATED, ids=by_name)
def test_a_generated_page_is_current(page):
    assert page.read_text("utf-8") == GENERATED[page](), "run make reference"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_s_help_has_an_example_that_parses(name, gm):
    _, examples = manual_of(name)
    assert examples
    for example in examples:
        assert example in gm.text(f"{name} --help")
        words = shlex.split(f"{example} ".partition(f" {name} ")[2])
        assert command_named(name).make_context(name, words).args == []
    assert all(parameter.help for parameter in command_named(name).params)


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_every_rule_and_house_rule_is_in_the_manual():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "projections").rglob("*.py"))
    rules = {
        *re.findall(r'Violation\(\s*"([a-z-]+)"', source),
        *(rule.key for name in REGISTRY.games.printed for rule in REGISTRY.games.build(name).house_rules),
    }
    assert "mid-operation" in rules
    assert [rule for rule in rules if f"`{rule}`" not in MANUAL] == []
