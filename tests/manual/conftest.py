import subprocess
import sys
import sysconfig
import venv

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.forks import forking
from tests.gm import ROOT


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """`registrar` from a wheel, in an environment that borrows the libraries but cannot see the checkout."""
    home = tmp_path_factory.mktemp("installed")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(home), versions=["standard"])
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin" / "python"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], check=True)
    (next(home.glob("lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return home / "bin" / "registrar"


@pytest.fixture(scope="session")
def fork(installed):
    with forking(installed.with_name("python"), "cli.invocation.dispatch") as run:
        yield run
