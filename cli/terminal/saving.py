"""An answer that goes to a named file, since a shell's `>` may change its encoding."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

from cli.invocation.options import path
from cli.terminal.output import say
from ledger.new_files import ORDINARY, Access, new_file

STANDARD_OUTPUT = "-"

Destination = Annotated[str, path("[FILE]", "A new file to write. Else standard output.")]


@contextmanager
def printing_to(file: str, access: Access = ORDINARY) -> Iterator[None]:
    """What the block prints becomes a new file in UTF-8, whole or not at all."""
    if file == STANDARD_OUTPUT:
        yield
        return
    with (
        new_file(Path(file), access) as scratch,
        scratch.open("w", encoding="utf-8", newline="\n") as written,
        redirect_stdout(written),
    ):
        yield


def write_text(text: str, file: str) -> None:
    with printing_to(file):
        sys.stdout.write(text)
    if file != STANDARD_OUTPUT:
        say(f"Wrote {file}.")


def write_sample(name: str, file: str) -> None:
    from importlib.resources import files

    write_text((files("cli") / "samples" / name).read_text("utf-8"), file)
