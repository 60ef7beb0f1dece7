"""The same commands at a prompt, with no start-up between them."""

import gc
import io
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic

import typer

from cli.invocation.aliases import as_taught
from cli.invocation.dispatch import dispatch
from cli.invocation.workspace import Workspace
from cli.readers.notes import words_in
from cli.terminal.output import say, warn
from cli.terminal.progress import PROGRESS
from cli.terminal.spelling import spelled
from ledger.errors import InputError, StorageError
from projections.basics import limits
from projections.views.board import open_board

LINE = 2 * limits.BIOGRAPHY


def shell(workspace: Workspace) -> None:
    """Type commands at a prompt, with completion and history.

    registrar shell
    """
    with workspace.campaign():
        gc.freeze()
    # Each line shows its own.
    PROGRESS.stop()
    # What is pasted at the prompt comes as one text, with its line breaks.
    pastes = map(str.splitlines, _typed_lines(workspace)) if sys.stdin.isatty() else ([each] for each in _piped_lines())
    collector = _Collector()
    with suppress(_Left):
        for lines in pastes:
            _run_in_order([line for line in lines if line.strip()], workspace, collector)


class _Left(Exception):
    """The GM has asked to leave the shell."""


class _Collector:
    """Collects garbage at most once a second, since that can take longer than a line of a script does."""

    def __init__(self) -> None:
        self._last = monotonic()

    def now_and_then(self) -> None:
        if monotonic() - self._last > 1:
            gc.collect()
            self._last = monotonic()


def _run_in_order(lines: list[str], workspace: Workspace, collector: _Collector) -> None:
    for number, line in enumerate(lines, start=1):
        succeeded = _succeeds(line, workspace)
        collector.now_and_then()
        if not succeeded and (rest := lines[number:]):
            warn(f"Stopped at line {number:,} of the {len(lines):,} pasted. Not run, from this one on: {rest[0][:60]}")
            return


def _succeeds(line: str, workspace: Workspace) -> bool:
    try:
        match words_in(line):
            case []:
                return True
            case ["exit" | "quit"]:
                raise _Left
            case ["shell", *_]:
                warn("You are already in the shell.")
                return True
            case words:
                return dispatch(words, workspace) == 0
    except InputError as error:
        warn(spelled(error.words))
    except KeyboardInterrupt:
        warn("Interrupted. A command is recorded whole or not at all: log --limit 5 shows which.")
    finally:
        sys.stdout.flush()
    return False


def _piped_lines() -> Iterator[str]:
    """UTF-8 on any system. A byte that is not gets through as a mark, for which its command is refused."""
    piped = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape")
    while line := piped.readline(LINE + 1):
        if len(line.rstrip("\n")) > LINE:
            raise InputError(f"A line can have {LINE:,} characters. This one and those after it were not run.")
        yield line


def _typed_lines(workspace: Workspace) -> Iterator[str]:
    from prompt_toolkit import ANSI, PromptSession
    from prompt_toolkit.shortcuts import CompleteStyle
    from prompt_toolkit.styles import Style

    from cli.shell.news import News
    from cli.shell.prompt import ShellCompleter, history_in

    history = history_in(Path(typer.get_app_dir("campaign-ledger")))
    prompt = PromptSession[str](
        history=history,
        completer=ShellCompleter(workspace),
        complete_while_typing=False,
        style=Style.from_dict({"bottom-toolbar": "noreverse"}),
    )
    workspace.has_board_in_view = True
    say("Tab completes, help lists the commands, and exit or Ctrl-D leaves.")

    def dress(*, with_board: bool = True) -> None:
        prompt.message, board = _prompt_and_board(workspace)
        board = board if with_board else None
        # A menu of completions would otherwise push the last answer off a small screen.
        prompt.bottom_toolbar, prompt.reserve_space_for_menu = (ANSI(board), 2) if board else (None, 8)
        prompt.complete_style = CompleteStyle.MULTI_COLUMN if board else CompleteStyle.COLUMN

    def tell(lines: list[str]) -> None:
        say("\n".join(lines))
        sys.stdout.flush()
        dress()

    def listen() -> None:
        prompt.app.create_background_task(news.announce(tell))

    typed, news = "", News(workspace)
    while True:
        try:
            if lines := news.since_last_asked():
                tell(lines)
            dress(with_board=not _asks_for_the_board(typed))
            yield (typed := prompt.prompt(pre_run=listen))
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _asks_for_the_board(line: str) -> bool:
    """Then the answer is the board, and needs no second one under it."""
    words = line.split()
    return ["fight", "board"] in (as_taught(words)[:2], as_taught(["fight", *words])[:2])


def _prompt_and_board(workspace: Workspace) -> tuple[str, str | None]:
    try:
        with workspace.campaign() as campaign:
            session, name, board = campaign.open_session, campaign.setting_history.founding.name, open_board(campaign)
    except StorageError:
        return "(campaign unavailable)> ", None
    if board is None:
        return f"{name}, session {session.number} ({session.date})> " if session else f"{name}> ", None
    from cli.fights.board import board_in_view

    return f"Round {board.round}, {board.turn or 'nobody standing'}> ", board_in_view(board)
