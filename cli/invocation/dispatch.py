"""Run one command line, and turn whatever stops it into a message and an exit code."""

import os
from collections.abc import Sequence

import typer

from cli.invocation.program import root
from cli.invocation.workspace import Workspace
from cli.terminal.differences import disagreement_json, disagreement_text
from cli.terminal.output import emit_json, warn
from cli.terminal.progress import PROGRESS
from cli.terminal.refusals import refusal_json, refusal_text
from cli.terminal.spelling import spelled
from ledger.errors import BrokenChain, InputError, StorageError
from projections.application.checks.checking import Disagreement
from projections.basics.advice import Help, see
from projections.basics.violations import Refused
from projections.engine.game import WrongGame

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
    except Disagreement as found:
        warn(disagreement_text(found))
        if "--json" in words:
            emit_json(disagreement_json(found))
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
    except WrongGame as error:
        return _fail(spelled([*error.words, *see(Help())]), NOT_UNDERSTOOD, words)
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
