"""A campaign with players, and a player who sends lines straight to the application."""

import pytest

from cli.invocation.asked import commands_from, words_of_lines
from cli.terminal.spelling import spelled
from ledger.errors import InputError
from projections.application.application import Application, Gm
from projections.application.requests.allowed import Permits
from projections.application.requests.commands import Ask, Invite, Withdraw
from projections.application.requests.lobby import Player
from projections.basics.violations import Refused
from tests.gm import EVEN, EXAMPLES, PLAIN

TABLE = (
    'init "Glass Marsh"',
    f"catalog load {EXAMPLES / 'catalog.toml'}",
    f"catalog load {EXAMPLES / 'bestiary.toml'}",
    f"game load {EXAMPLES / 'lanternfall.toml'}",
    f'enroll "Mira Voss" --squad scout {EVEN} --approve --player Kim --on 2026-01-01',
    f"enroll Tobin --squad sage {EVEN} --approve --player Lee --on 2026-01-01",
    f"fighter add Garrick {PLAIN} --hp-roll 4 --tp-roll 4 --player Kim --on 2026-01-01",
)
SECRETS = """
[[academy.item]]
name = "Crown"
kind = "accessory"
price = 5000
secret = true

[[academy.item]]
name = "Paper Crown"
kind = "accessory"
price = 1
"""


def invite(gm, player, **options):
    return Application.at(gm.location).execute(Gm(gm.name), Invite(player, **options)).outcome


class Sender:
    def __init__(self, gm, name, *, reads_catalog=True):
        self.gm, self.app, self.player = gm, Application.at(gm.location), Player(name, reads_catalog)

    def ask(self, *lines, key=None, dry_run=False):
        with self.app.view(self.player) as view:
            commands = commands_from(words_of_lines(lines), Permits(view.setting_history.latest))
        return self.app.execute(self.player, Ask(commands, key), dry_run=dry_run)

    def status(self, *lines):
        return self.ask(*lines).status

    def withdraw(self, number):
        return self.app.execute(self.player, Withdraw(number))

    def stopped(self, error, *lines):
        """What the player is told."""
        before = self.gm.rows()
        with pytest.raises(error) as raised:
            self.ask(*lines)
        assert self.gm.rows() == before
        return spelled(raised.value.words) if isinstance(raised.value, InputError) else str(raised.value)

    def outcome(self, *lines):
        try:
            return self.ask(*lines)
        except Refused as refusal:
            return str(refusal)
        except InputError as error:
            return type(error), spelled(error.words)
