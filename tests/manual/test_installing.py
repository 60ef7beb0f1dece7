import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.gm import EXAMPLES, ROOT, flattened
from tests.manual.transcripts import type_in
from tests.test_examples import COLUMNS, foot_of_first_term


def test_the_installed_package_is_not_the_checkout(installed, fork, tmp_path):
    where = type_in(tmp_path, installed, "python -c 'import cli; print(cli.__file__)'").stdout
    assert where.startswith(str(installed.parent.parent))
    (script := tmp_path / "where.py").write_text("import cli; print(cli.__file__)")
    assert fork([script], tmp_path, {}).stdout == where


def test_first_term_from_an_installed_package(installed, fork, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    assert type_in(tmp_path, installed, "registrar init && registrar run first-term.txt").returncode == 0
    for name, options, expected in foot_of_first_term():
        sheet = json.loads(type_in(tmp_path, installed, f"registrar sheet {name} {options} --json", fork).stdout)
        assert [flattened(sheet)[key] for key in COLUMNS] == expected


def test_make_demo_can_be_run_twice(tmp_path):
    make = ["make", "--file", ROOT / "Makefile", "--old-file", ".venv/has-package", "demo"]
    for _ in range(2):
        tour = subprocess.check_output([*make, f"BIN={Path(sys.executable).parent}"], cwd=tmp_path, text=True)
        assert "[mid-operation]" in tour
        assert "registrar --db build/demo.db undo" in tour
