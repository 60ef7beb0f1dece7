"""The argument of a command that loads a TOML file."""

from typing import Any

from cli.invocation.options import File
from cli.invocation.workspace import Workspace
from cli.readers.files import read_toml


def toml_file(workspace: Workspace, file: File) -> dict[str, Any]:
    return read_toml(workspace.resolve(file))
