"""Reading text and TOML files, and refusing those that are too large."""

import io
import re
import sys
import tomllib
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from cli.terminal.progress import PROGRESS
from ledger.errors import InputError
from projections.basics import limits

STANDARD_INPUT = Path("-")
TOO_BIG = f"is over the limit of {limits.FILE_BYTES // 2**20} MB. Split it into smaller files."
TOO_LONG = f"is over the limit of {limits.FILE_ROWS:,} rows. Split it into smaller files."

# tomllib's time and memory grow with the square of the number of dotted parts in a key, so that is limited.
KEY_PARTS = 16
PART = r"""(?:[\w-]++|"[^"\n]*+"?+|'[^'\n]*+'?+)"""
TOML_TOKEN = re.compile(
    r"#.*+"
    r'|"""[\s\S]*?(?:"{3,5}|\Z)'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)"
    rf"|(?P<long_key>{PART}(?:[ \t]*+\.[ \t]*+{PART}){{{KEY_PARTS}}})|{PART}"
)


def read_bytes(path: Path) -> bytes:
    try:
        if path == STANDARD_INPUT:
            with PROGRESS.paused():
                data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            with path.open("rb") as file, PROGRESS.paused() if file.isatty() else nullcontext():
                data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path} {TOO_BIG}")
    return data


def read_text(path: Path, encoding: str = "utf-8", cure: str = ", or give --encoding (cp1252, utf-16)") -> str:
    """Every kind of line end is read as a newline."""
    try:
        text = io.TextIOWrapper(io.BytesIO(read_bytes(path)), encoding).read()
    except LookupError:
        raise InputError(f'There is no text encoding "{encoding}". Try utf-8, cp1252 or utf-16.') from None
    except UnicodeError:
        raise InputError(f"{path} is not {encoding.upper()} text. Save it as UTF-8{cure}.") from None
    return text.removeprefix("\ufeff")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, cure="")
    unescaped = text.replace("\\\\", "__").replace('\\"', "__")
    if found := next((token for token in TOML_TOKEN.finditer(unescaped) if token["long_key"]), None):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(f"{path}, line {line}: a key is over the limit of {KEY_PARTS} dotted parts. Shorten it.")
    try:
        return tomllib.loads(text)
    except (RecursionError, ValueError) as error:
        raise InputError(
            f"{path} is not valid TOML: {error}. Text goes in straight quotes, and numbers have no separators. "
            "A no-break space, as copied from a web page, is no space."
        ) from None
