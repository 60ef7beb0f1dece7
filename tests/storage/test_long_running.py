"""One `Database` that lives long, as a shell's or a server's does."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg

from projections.application.application import Application
from tests.gm import GM


def repeat_the_last_entry(database):
    with database.writing() as log:
        seq = log.head + 1
        log.append([log.entry(log.head)._replace(seq=seq, batch=seq, command=seq)])
    with database.reading() as log:
        assert log.head >= seq


def record_from_eight_threads(gm):
    gm.do("award Mira --xp 1")
    before = gm.numbers("Mira", "xp")
    with closing(Application.at(gm.location).database) as database, ThreadPoolExecutor(8) as threads:
        list(threads.map(repeat_the_last_entry, [database] * 80))
    assert (gm.numbers("Mira", "xp"), gm.json("verify")["ok"]) == (before + 80, True)


def test_eight_threads_record_at_once_and_lose_nothing(location, term):
    gm = GM(location, term.folder)
    gm.text("restore campaign.db")
    record_from_eight_threads(gm)


def test_eight_threads_share_two_connections_through_pgbouncer(server, term):
    with server.pooled(server.new_name()) as url:
        gm = GM(url, term.folder)
        gm.text("restore campaign.db")
        record_from_eight_threads(gm)


def test_a_connection_to_the_server_is_kept_and_replaced_after_a_restart(server, term):
    gm = GM(server.new_database(), term.folder)
    assert gm.process("restore campaign.db").code == gm.process("award Mira --xp 1").code == 0

    def others():
        with psycopg.connect(gm.location) as connection:
            query = "SELECT pid, state FROM pg_stat_activity WHERE datname = current_database() AND usename = 'gm'"
            return {each for each in connection.execute(query) if each[0] != connection.info.backend_pid}

    with closing(Application.at(gm.location).database) as database:
        repeat_the_last_entry(database)
        server.stop()
        server.start()
        repeat_the_last_entry(database)
        ((pid, _),) = others()
        repeat_the_last_entry(database)
        assert (pid, "idle") in others()
    assert gm.numbers("Mira", "xp") == term.numbers("Mira", "xp") + 4


def test_each_database_knows_only_what_was_recorded_through_it(anywhere):
    one, other = Application.at(anywhere.location).database, Application.at(anywhere.location).database
    with other.writing(keep=False):
        pass
    repeat_the_last_entry(one)
    assert (one.has_recorded, other.has_recorded) == (True, False)


def test_a_shell_holds_no_file_between_commands_and_sees_a_restore(academy):
    academy.text("backup copy.db")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(academy.command("shell"), **pipes) as shell:

        def award(xp):
            shell.stdin.write(f"award Ada --xp {xp} --json\n")
            assert shell.stdout.readline()

        award(5)
        assert Path(academy.location) not in [each.resolve() for each in Path(f"/proc/{shell.pid}/fd").glob("*")]
        academy.text("restore copy.db --over")
        award(7)
    assert academy.numbers("Ada", "xp") == 7
