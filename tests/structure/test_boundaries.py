"""A game lives in its own two packages, and only `cli` knows how anything is typed."""

import ast
import re
from graphlib import TopologicalSorter

import grimp
import pytest

from cli.games import EXTENSIONS
from projections.application.assembly import REGISTRY
from tests.gm import ROOT

REGISTRIES = [ROOT / "projections/application/assembly.py", ROOT / "cli/games/__init__.py"]
OWN_FOLDERS = [ROOT / top / "games" / name.replace("-", "_") for top in ("cli", "projections") for name in EXTENSIONS]
GAME_WORDS = {
    word for game in map(REGISTRY.games.build, REGISTRY.games.printed) for word in (game.system, game.title, game.noun)
}
# However its words are joined: battle-values, battle_values, BattleValues.
A_GAME = re.compile("|".join(re.sub("[ -]", "[ _-]?", word) for word in sorted(GAME_WORDS)), re.IGNORECASE)
EXAMPLE_COMMAND = re.compile(r"\s+registrar ")
A_COMMAND_OR_FLAG = re.compile(r"\bregistrar(\s|$)|(?<![\w-])--[a-z{]|^--$")
A_CLOCK = re.compile(r"(\w+\.)?(datetime|date|time)\.(now|utcnow|today|time|localtime)")


def files_of(*packages, endings=(".py",)):
    return [path for package in packages for path in sorted((ROOT / package).rglob("*")) if path.suffix in endings]


def found_by(finder, paths):
    assert paths
    return [
        f"{path.relative_to(ROOT)}:{line}: {text}" for path in paths for line, text in finder(path.read_text("utf-8"))
    ]


def games_named(source):
    lines = enumerate(source.splitlines(), start=1)
    return [(number, line.strip()) for number, line in lines if A_GAME.search(line) and not EXAMPLE_COMMAND.match(line)]


def commands_spelled(source):
    """In text that the code uses. A comment or a docstring may speak of a flag."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return [(each.lineno, each.value) for each in texts if A_COMMAND_OR_FLAG.search(str(each.value))]


def calls_in(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [(call.lineno, ast.unparse(call.func)) for call in calls]


def events_built(source):
    builders = {"deed", "Deed", *(cls.__name__ for cls in REGISTRY.codec.classes.values())}
    return [(line, called) for line, called in calls_in(source) if called.rpartition(".")[2] in builders]


def clocks_read(source):
    return [(line, called) for line, called in calls_in(source) if A_CLOCK.fullmatch(called)]


def possessive_groups(source):
    texts = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [(each.lineno, each.value) for each in texts if re.search(r"(?<!\\)\)[*+?]\+", str(each.value))]


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.0 to 3.11.4 match those wrongly. An atomic group does the same job."""
    assert found_by(possessive_groups, files_of("cli", "ledger", "projections")) == []


def test_shared_code_names_no_game():
    paths = files_of("cli", "ledger", "migrations", "projections", endings=(".py", ".html", ".js", ".css"))
    shared = [path for path in paths if path not in REGISTRIES and not any(map(path.is_relative_to, OWN_FOLDERS))]
    assert found_by(games_named, shared) == []


def test_nothing_below_the_command_line_spells_a_command_or_a_flag():
    assert found_by(commands_spelled, files_of("ledger", "migrations", "projections")) == []


def test_the_command_line_builds_no_event():
    assert found_by(events_built, files_of("cli")) == []


def imports_inside_functions(source):
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    imports = (node for each in functions for node in ast.walk(each) if isinstance(node, ast.ImportFrom))
    return [(each.lineno, each.module) for each in imports if each.module.startswith(("ledger", "projections"))]


def test_the_domain_is_imported_plainly():
    paths = files_of("cli", "ledger", "projections")
    assert found_by(imports_inside_functions, paths) == []
    loaders = [path.name for path in paths if "import_module" in path.read_text("utf-8")]
    assert loaders == ["menu.py"]


def test_no_imports_run_in_a_circle():
    graph = grimp.build_graph("cli", "ledger", "projections", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) == len(imports) > 100


def test_there_is_one_clock():
    """A spare copy's name takes the machine's time, since that is what a folder shows beside it."""
    readings = found_by(clocks_read, files_of("cli", "ledger", "migrations", "projections"))
    assert [each.partition(":")[0] for each in readings] == [
        "ledger/sqlite.py",
        "projections/application/application.py",
    ]


@pytest.mark.parametrize(
    ("finder", "source", "is_found"),
    [
        (games_named, "from projections.games.battle_values import cards", True),
        (games_named, "class CadetSheet: ...", True),
        (games_named, '{% if sheet.system == "academy" %}', True),
        (games_named, "    registrar fighter add Garrick", False),
        (commands_spelled, 'raise InputError(f"See registrar sheet {name}.")', True),
        (commands_spelled, 'advice = "Give --on DATE."', True),
        (commands_spelled, 'flag = f"--{name}"', True),
        (commands_spelled, 'advice = Look(Page.SHEET, name), Input(Circumstances, "on")', False),
        (possessive_groups, 'WORD = "(?:a|b)++"', True),
        (possessive_groups, 'WORD = "(?>(?:a|b)+)[ab]*+"', False),
        (events_built, "wanted = events.FighterRevised(name)", True),
        (events_built, "isinstance(entry.event, Noted)", False),
    ],
)
def test_the_finders_find(finder, source, is_found):
    assert bool(finder(source)) is is_found
