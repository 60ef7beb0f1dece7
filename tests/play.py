"""A campaign in memory, for testing rules by executing commands: no command line, and no file.

    play.do(Buy, "Ada", "Ration", quantity=200)                                   # given
    assert play.refused(Buy, "Ada", "Ration") == {"not-enough-credits"}           # when, then

The arguments go to the command, apart from the circumstances, such as `on` and `ruling`.
"""

import tomllib
from datetime import date, datetime
from functools import cache

import attrs
import pytest
import sqlalchemy as sa

import migrations
from cli.terminal.documents import document
from cli.terminal.lines import line_json
from cli.terminal.spelling import spelled
from ledger.errors import InputError
from ledger.log import Log
from projections.application.assembly import REGISTRY
from projections.application.founding import found
from projections.application.transaction import Transaction
from projections.basics.violations import Refused
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.commands import Found, LoadCatalog
from projections.engine.moments import moment_of
from projections.mechanics.party import Who
from projections.views.gm import GmView
from projections.views.history import history
from tests.gm import numbers_on

AUTHOR, NOW = "Sam", datetime(2026, 9, 1, 20).astimezone()
ALL = Who(everyone=True)
# Each connection is a database of its own. They share an engine so that a statement is compiled only once.
MEMORY = sa.create_engine("sqlite://", poolclass=sa.NullPool, connect_args={"check_same_thread": False})


def named(*names):
    return Who(names)


def day(text):
    return text and date.fromisoformat(text)


@cache
def _schema():
    with MEMORY.connect() as connection:
        migrations.upgrade(connection)
        connection.commit()
        return connection.connection.serialize()


class Play:
    def __init__(self, contents):
        self._connection = MEMORY.connect()
        self._connection.connection.deserialize(contents)

    @classmethod
    def founded(cls, name="Test", calendar="real", first_game=None):
        play = cls(_schema())
        found(log := play.log, REGISTRY.games, Found(name, calendar, first_game), AUTHOR, NOW)
        log.flush()
        play._connection.commit()
        return play

    def copy(self):
        return Play(self._connection.connection.serialize())

    @property
    def log(self):
        return Log(self._connection, REGISTRY.codec)

    def record(self, command, /, *arguments, on=None, **options):
        """Returns its transaction, which has the entries, the notices and the outcome."""
        circumstances = {key: options.pop(key) for key in attrs.fields_dict(Circumstances) if key in options}
        transaction = Transaction(Campaign(self.log, REGISTRY, AUTHOR, NOW))
        transaction.execute(command(*arguments, **options), Circumstances(on=day(on), **circumstances))
        transaction.campaign.log.flush()
        self._connection.commit()
        return transaction

    def do(self, command, /, *arguments, **options):
        """Returns the number of the first entry recorded."""
        return self.record(command, *arguments, **options).entries[0].seq

    def outcome(self, command, /, *arguments, **options):
        return document(self.record(command, *arguments, **options).outcome)

    def whom(self, command, /, *arguments, **options):
        """Returns the character of each entry recorded."""
        transaction = self.record(command, *arguments, **options)
        return [transaction.campaign.directory.name_of(entry.stream) for entry in transaction.entries]

    def catalog(self, toml, **circumstances):
        return self.record(LoadCatalog, tomllib.loads(toml), **circumstances).entries

    def objections(self, command, /, *arguments, **options):
        refusal = self._without_effect(Refused, command, arguments, options)
        return [(each.violation.rule, each.recorded and each.recorded.seq) for each in refusal.objections]

    def refused(self, command, /, *arguments, **options):
        return {rule for rule, _ in self.objections(command, *arguments, **options)}

    def fails(self, command, /, *arguments, **options):
        """Returns what the GM is told about the bad input."""
        return spelled(self._without_effect(InputError, command, arguments, options).words)

    def _without_effect(self, error, command, arguments, options):
        head = self.log.head
        with pytest.raises(error) as raised:
            self.record(command, *arguments, **options)
        assert self.log.head == head
        return raised.value

    def view(self, as_of=None):
        campaign = Campaign(self.log, REGISTRY, AUTHOR, NOW)
        return GmView(campaign, moment_of(campaign, day(as_of)))

    def sheet(self, name, as_of=None):
        view = self.view(as_of)
        return document(view.sheet(view.find(name)))

    def numbers(self, name, *keys, as_of=None):
        return numbers_on(self.sheet(name, as_of), keys)

    def roster(self, as_of=None):
        view = self.view(as_of)
        return [document(view.sheet(stream)) for stream in view.streams()]

    def history(self, name):
        view = self.view()
        return [line_json(line) for line in history(view, view.find(name))]
