"""Run one command line, and turn whatever stops it into a message and an exit code."""

import os
from collections.abc import Sequence

import typer

from cli.invocation.menu import root
from cli.invocation.workspace import Workspace
from cli.terminal.output import emit_json, warn
from cli.terminal.progress import PROGRESS
from cli.terminal.refusals import refusal_json, refusal_text
from cli.terminal.spelling import spelled
from cli.terminal.verdicts import Verdict
from ledger.errors import BrokenChain, InputError, StorageError
from projections.basics.violations import Refused

REFUSED, NOT_UNDERSTOOD, UNAVAILABLE = 1, 2, 3


def dispatch(words: Sequence[str], workspace: Workspace) -> int:
    if "_REGISTRAR_COMPLETE" in os.environ:
        root().main([], "registrar")
    if not words or words[0] == "help":
        words = [*words[1:], "--help"]
    try:
        with PROGRESS.shown(), root().make_context("registrar", list(words), obj=workspace) as context:
            root().invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    except Verdict as verdict:
        warn(verdict.text)
        if "--json" in words:
            emit_json(verdict.document)
        return REFUSED
    except Refused as refusal:
        warn(refusal_text(refusal))
        if "--json" in words:
            emit_json(refusal_json(refusal))
        return REFUSED
    except typer.TyperException as error:
        return _fail(_usage_text(error), NOT_UNDERSTOOD, words)
    except BrokenChain as error:
        return _fail(spelled(error.words), REFUSED, words)
    except InputError as error:
        return _fail(spelled(error.words), NOT_UNDERSTOOD, words)
    except StorageError as error:
        return _fail(spelled(error.words), UNAVAILABLE, words)
    except OSError as error:
        return _fail(f"{error.filename or 'A file'} could not be used: {error.strerror}.", UNAVAILABLE, words)
    return 0


def without_its_answer(status: int, loss: OSError, workspace: Workspace) -> int:
    """The exit code still says what became of the campaign, or a script would record the command again."""
    done = workspace.has_recorded and not status
    warn(f"The output could not be written: {loss.strerror}.{' The command was carried out.' * done}")
    return 0 if done else status or UNAVAILABLE


def _usage_text(error: typer.TyperException) -> str:
    context = getattr(error, "ctx", None)
    return f"{error.format_message()}\nSee {context.command_path if context else 'registrar'} --help."


def _fail(message: str, code: int, words: Sequence[str]) -> int:
    shown = warn(message)
    if "--json" in words:
        emit_json({"error": shown})
    return code
