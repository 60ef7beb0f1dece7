"""A new command needs a line before the sweep will run, and it is better to learn that here."""

from cli.invocation.menu import COMMANDS
from tests.bench.sweep.lines import every_line


def test_it_has_a_line_for_every_command_but_the_server():
    assert {name for name, _ in every_line()} == set(COMMANDS) - {"serve"}
