"""The `registrar` process."""

import gc
import os
import sys

from cli.terminal.streams import open_streams

INTERRUPTED = "\nInterrupted. A command is recorded whole or not at all: registrar log --limit 5 shows which."


def main() -> None:
    # A command is short and makes few cycles, so collecting them would only cost time.
    gc.disable()
    answers, messages = open_streams()
    try:
        # Imported here so that Ctrl-C during start-up is caught too.
        from cli.invocation.dispatch import dispatch, without_its_answer
        from cli.invocation.workspace import Workspace

        workspace = Workspace()
        status = dispatch(sys.argv[1:], workspace)
        workspace.close()
        if loss := answers.loss():
            status = without_its_answer(status, loss, workspace)
    except KeyboardInterrupt:
        print(INTERRUPTED, file=messages)
        status = 130
    messages.flush()
    # Everything is committed and flushed. Tearing the interpreter down would only keep the GM waiting.
    os._exit(status)
