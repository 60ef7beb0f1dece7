import gc
import os
import shutil
import signal
from pathlib import Path

import pytest
import sqlalchemy as sa
from hypothesis import HealthCheck, settings

from tests.academy.cadets import enroll
from tests.gm import EVEN, EXAMPLES, GM, ON_WINDOWS
from tests.play import Play
from tests.postgres import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A run in the background ignores Ctrl-C, and so would the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

MEMORY = Path("/dev/shm")


def pytest_configure():
    """The tests' files go in memory where there is room, or each of many thousand commits would wait for the disk."""
    has_room = not ON_WINDOWS and MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > 2**31
    if has_room and not os.statvfs(MEMORY).f_flag & os.ST_NOEXEC:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """The modules and the tests last to the end, so the garbage collector need not look at them again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def statements_compiled_once():
    """Each command that a test types has an engine of its own, which would compile the same statements again."""
    dialect, compiled = sa.create_engine("sqlite://").dialect, {}

    def create_engine(*arguments, **options):
        engine = sa.create_engine(*arguments, **options)
        # A compiled statement is kept under its dialect.
        engine.dialect = dialect
        engine.update_execution_options(compiled_cache=compiled)
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ledger.sqlite.create_engine", create_engine)
        yield


@pytest.fixture(autouse=True)
def own_folder_and_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REGISTRAR_GM", "Sam")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for name in ("REGISTRAR_DB", "REGISTRAR_LOCK_TIMEOUT", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def prepared():
    """Builds a campaign from commands once, and hands out copies. Those that begin alike share that work."""
    built = {}

    def copy_to(folder, *commands):
        gm = GM(folder / "campaign.db", folder)
        if commands in built:
            Path(gm.location).write_bytes(built[commands])
        elif commands:
            copy_to(folder, *commands[:-1]).text(commands[-1])
            built[commands] = Path(gm.location).read_bytes()
        return gm

    return copy_to


@pytest.fixture
def gm(prepared, tmp_path):
    """An empty campaign."""
    return prepared(tmp_path, "init")


@pytest.fixture
def academy(prepared, tmp_path):
    """The example catalog, and two even-statted cadets at the Academy since 2026-01-01."""
    return prepared(
        tmp_path,
        "init",
        f"catalog load {EXAMPLES / 'catalog.toml'}",
        f"enroll Ada --squad infantry {EVEN} --approve --on 2026-01-01",
        f"enroll Ben --squad scout {EVEN} --approve --on 2026-01-01",
    )


@pytest.fixture
def term(prepared, tmp_path):
    return prepared(tmp_path, "init", f"run {EXAMPLES / 'first-term.txt'}")


@pytest.fixture
def demo(prepared, tmp_path):
    return prepared(tmp_path, "demo")


@pytest.fixture
def play():
    """An empty campaign in memory."""
    return Play.founded()


@pytest.fixture(scope="session")
def _cadets():
    play = Play.founded()
    play.catalog((EXAMPLES / "catalog.toml").read_text("utf-8"))
    play.do(enroll, "Ada", "infantry", approved=True, on="2026-01-01")
    play.do(enroll, "Ben", "scout", approved=True, on="2026-01-01")
    return play


@pytest.fixture
def cadets(_cadets):
    """The `academy` campaign, in memory."""
    return _cadets.copy()


@pytest.fixture(scope="session")
def server():
    if ON_WINDOWS:
        pytest.skip("The tests' own server listens on a Unix socket.")
    server = Server()
    yield server
    server.stop()
    shutil.rmtree(server.folder)


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """Where a campaign could be made, on each database."""
    return str(tmp_path / "own.db") if request.param == "sqlite" else request.getfixturevalue("server").new_database()


@pytest.fixture
def anywhere(location, tmp_path):
    """A campaign with one cadet, on each database."""
    gm = GM(location, tmp_path)
    gm.do("init")
    gm.do(f"enroll Ada --squad infantry {EVEN} --approve --on 2026-01-01")
    return gm
