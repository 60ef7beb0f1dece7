"""The `registrar` process."""

import gc
import os
import sys

INTERRUPTED = "\nInterrupted. A command is recorded whole or not at all: registrar log --limit 5 shows which."


def main() -> None:
    # A command is short and makes few cycles, so collecting them would only cost time.
    gc.disable()
    status = 0
    try:
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
        # Imported here so that Ctrl-C during start-up is caught too.
        from cli.invocation.dispatch import dispatch
        from cli.invocation.workspace import Workspace

        status = dispatch(sys.argv[1:], Workspace())
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(INTERRUPTED, file=sys.stderr)
        status = 130
    except OSError as error:
        # A reader such as `head` that has seen enough is no failure.
        if not isinstance(error, BrokenPipeError):
            print(f"{error.filename or 'The output'} could not be written: {error.strerror}.", file=sys.stderr)
            status = 3
    # Everything is committed and flushed. Tearing the interpreter down would only keep the GM waiting.
    os._exit(status)
