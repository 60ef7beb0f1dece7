from pathlib import Path

import pytest

from tests.requests.table import TABLE
from tests.server.serving import serving


@pytest.fixture
def table(prepared, tmp_path):
    return prepared(tmp_path, *TABLE)


@pytest.fixture(scope="module")
def _shared(prepared, tmp_path_factory):
    gm = prepared(tmp_path_factory.mktemp("served"), *TABLE)
    with serving(gm, "--armory") as server:
        yield server, Path(gm.location).read_bytes()


@pytest.fixture
def live(_shared):
    """One server for a module's tests. Each finds a fresh campaign in the old one's place, as after a restore."""
    server, contents = _shared
    server.gm.file("fresh.db", contents).replace(server.gm.location)
    return server
