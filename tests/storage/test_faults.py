"""When the machine, the file or the server is at fault: exit 3, the cause, and no harm done."""

import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from cli.invocation.workspace import Workspace
from tests.gm import GM, posix_only, require


def test_a_mistyped_path_leaves_no_file_behind(tmp_path):
    for path, command in (("typo.db", "roster"), ("typo.db", "award Ada --xp 1"), ("no/folder.db", "init")):
        answer = GM(path, tmp_path).process(command)
        assert (answer.code, list(tmp_path.iterdir())) == (3, [])


@pytest.mark.parametrize("what", ["folder", "text", "empty", "another program's", "cut in half", "cut by a byte"])
def test_a_path_that_is_not_a_whole_campaign(term, what):
    path, whole = term.folder / "other", (term.folder / "campaign.db").read_bytes()
    if what == "folder":
        path.mkdir()
    elif what == "another program's":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("CREATE TABLE events (id, title)")
    else:
        path.write_bytes(
            {"text": b"Notes\n" * 99, "empty": b"", "cut in half": whole[: 4096 * 8], "cut by a byte": whole[:-1]}[what]
        )
    before = what == "folder" or path.read_bytes()
    for command in ("roster", "award Mira --xp 1", "verify", "init", "backup copy.db"):
        answer = GM(path, term.folder).type(command)
        assert (answer.code, "other" in answer.err) == (3, True), answer
    assert (what == "folder" or path.read_bytes()) == before


def test_a_copy_of_the_file_between_commands_has_everything(academy):
    with subprocess.Popen(
        academy.command("shell"), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as shell:
        for _ in range(50):
            shell.stdin.write("award Ada --xp 1 --json\n")
            shell.stdout.readline()
        assert academy.copy("copy.db").numbers("Ada", "xp") == 50


def test_a_full_disk(academy):
    resource = pytest.importorskip("resource")
    size, before = (academy.folder / "campaign.db").stat().st_size, academy.rows()
    academy.file("long.txt", f"award Ada --xp 1 --note {'n' * 9000}\n" * 30)

    def fill(room):
        return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))}

    answer = academy.process("run long.txt", **fill(size))
    assert (answer.code, "full" in answer.err, answer.out) == (3, True, "")
    assert academy.process("sheet Ada", **fill(size)).code == 0
    for command in ("backup copy.db", "export all.jsonl"):
        answer = academy.process(command, **fill(2000))
        assert (answer.code, answer.err.split()[0]) == (3, command.split()[1])
    assert academy.rows() == before
    assert sorted(path.name for path in academy.folder.iterdir()) == ["campaign.db", "long.txt"]


def unprivileged(gm, line):
    """Root ignores permissions unless it gives up the right to."""
    prefix = [require("setpriv"), "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    return subprocess.run([*prefix, *gm.command(line)], capture_output=True, text=True)


@posix_only
def test_a_read_only_file_can_still_be_read(academy):
    (academy.folder / "campaign.db").chmod(0o444)
    write, read = unprivileged(academy, "award Ada --xp 1"), unprivileged(academy, "backup copy.db")
    assert (write.returncode, "read-only" in write.stderr, read.returncode) == (3, True, 0)


@posix_only
def test_a_copy_to_a_read_only_folder_blames_the_copy(academy):
    (academy.folder / "shelf").mkdir(0o555)
    done = unprivileged(academy, "backup shelf/copy.db")
    assert (done.returncode, done.stderr) == (3, "shelf/copy.db could not be written: Permission denied.\n")


# As some network drives answer.
NO_FOLDER_SYNC = """
#include <errno.h>
#include <sys/stat.h>
int fsync(int file) { struct stat status; fstat(file, &status); errno = EINVAL; return -S_ISDIR(status.st_mode); }
int fdatasync(int file) { return fsync(file); }
"""


@posix_only
def test_a_folder_that_cannot_be_synced_is_no_failure(academy):
    library = academy.folder / "drive.so"
    subprocess.run([require("gcc"), "-shared", "-fPIC", "-o", library, academy.file("drive.c", NO_FOLDER_SYNC)])
    for line in ("award Ada --xp 1", "backup copy.db", "restore copy.db --over"):
        answer = academy.process(line, env=os.environ | {"LD_PRELOAD": str(library)})
        assert (answer.code, answer.err) == (0, "")
    assert academy.numbers("Ada", "xp") == 1


def test_a_lock_that_is_held_too_long_stops_writers_and_not_readers(anywhere, monkeypatch):
    monkeypatch.setenv("REGISTRAR_LOCK_TIMEOUT", "0.2")
    with Workspace(anywhere.location).database.writing():
        assert "held the lock" in anywhere.fails("award Ada --xp 1", 3)
        assert anywhere.numbers("Ada", "xp") == 0


def test_the_server_goes_away_and_comes_back(server, tmp_path):
    gm = GM(server.new_database().replace("postgresql://gm@", "postgres://gm:hunter2@"), tmp_path)
    told = gm.text("demo") + gm.text("log") + gm.text("publish site") + gm.text("export -")
    server.stop()
    try:
        answer = gm.process("award Mira --xp 1 --json")
    finally:
        server.start()
    assert (answer.code, "connection" in answer.err) == (3, True)
    assert "hunter2" not in told + answer.out + answer.err + (tmp_path / "site" / "index.html").read_text()
    assert gm.json("verify")["ok"]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://gm:hunter2@/db?host={}",
        "postgresql://gm@/db?host={}&password=hunter2",
        "postgresql://gm:x@hunter2@/db?host={}",
        "postgresql://gm:hunter2/db?host={}",
        "postgresql:/gm:hunter2@/db?host={}",
        "host={} password='a hunter2'",
        "host={} password=a&hunter2",
        "mysql://gm:hunter2@/db?host={}",
    ],
)
def test_a_password_never_appears_in_a_message(gm, url):
    url = url.format(gm.folder)
    for answer in (
        GM(url, gm.folder).type("roster --json"),
        gm.type([url]),
        gm.type(["roster", "--db", url]),
        gm.type(["sheet", url]),
    ):
        assert answer.code in (2, 3)
        assert "hunter2" not in answer.out + answer.err


def test_a_missing_driver_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    answer = GM(f"postgresql:///db?host={tmp_path}", tmp_path).type("roster")
    assert (answer.code, "campaign-ledger[postgres]" in answer.err) == (3, True)


@posix_only
def test_ctrl_c_in_the_middle_of_a_file_records_none_of_it(academy):
    before = academy.rows()
    academy.file("long.txt", "award Ada --xp 1\n" * 50_000)
    with import_module("tests.terminal.screen").Terminal(academy.command("run long.txt")) as terminal:
        terminal.wait_for("Recording line")
        terminal.child.sendintr()
        assert terminal.finish() == 130
    assert ("Interrupted" in terminal.text, "Traceback" in terminal.raw) == (True, False)
    assert academy.rows() == before


def test_any_page_of_the_file_can_be_damaged_without_a_traceback(demo):
    file, codes = Path(demo.location), set()
    whole = file.read_bytes()
    for start in range(0, len(whole), 4096):
        file.write_bytes(whole[:start] + b"\xff" * 4096 + whole[start + 4096 :])
        codes |= {demo.type(line).code for line in ("roster", "history Garrick", "log")}
    assert codes == {0, 3}


@pytest.mark.parametrize(("lock", "line"), [("IMMEDIATE", "award Ada --xp 1"), ("EXCLUSIVE", "sheet Ada")])
@posix_only
def test_ctrl_c_stops_a_command_that_waits_for_the_lock(academy, lock, line):
    screen = import_module("tests.terminal.screen")
    with closing(sqlite3.connect(academy.location, isolation_level=None)) as other:
        other.execute(f"BEGIN {lock}")
        with screen.Terminal(academy.command(line), REGISTRAR_LOCK_TIMEOUT="3600") as terminal:
            terminal.wait_for("Waiting for the campaign" if lock == "IMMEDIATE" else "Working")
            terminal.child.sendintr()
            assert terminal.finish() == 130
    assert academy.numbers("Ada", "xp") == 0


def test_a_writer_waits_for_a_reader_to_finish_and_then_commits(academy):
    with closing(sqlite3.connect(academy.location, isolation_level=None, check_same_thread=False)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM events").fetchall()
        (finishing := threading.Timer(0.5, reader.rollback)).start()
        academy.do("award Ada --xp 1")
        finishing.join()
    assert academy.numbers("Ada", "xp") == 1


def test_an_sqlite_that_is_too_old_is_named(academy, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    answer = academy.type("roster")
    assert (answer.code, "needs 3.27 or later" in answer.err) == (3, True)
