"""The mark in each published file, by which a later run knows it as its own."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

COMMENTS = {".html": "<!-- {} -->", ".css": "/* {} */", ".js": "/* {} */"}
MARK = re.compile(rb"(?:<!--|/\*) registrar wrote (\S+) for (players|the GM), sha256 (\w+) ")

# Version 1.0 marked nothing. It kept a list of digests, and its files are known by what they all hold.
OLD_MANIFEST = ".registrar-site.json"
OLD_FOOTER = b". Every number comes from the campaign's ledger.</footer>\n</body>\n</html>"
OLD_WARNING = b'<strong class="warning">GM\'s copy: holds secrets</strong>'
OLD_ASSETS = {
    "style.css": "330c758b004e985b1405b63265d1847367a797bc975ea939b3f6559ca9fda83e",
    "stepper.js": "ddfbf61a4ae547a6ec73e86493dc73b0f7467a6870b9f59ee7345133b11cd9f5",
}
OLD_PAGE = re.compile(r"index\.html|[a-z]+-\d+(-[a-z0-9]+)*\.html")


class Mark(NamedTuple):
    # What the file was published as. A copy that somebody made has another name.
    name: str | None
    # None for a file that is the same for everyone.
    for_players: bool | None
    is_edited: bool


def marked(name: str, text: str, *, for_players: bool) -> bytes:
    content = text.encode()
    mark = f"registrar wrote {name} for {'players' if for_players else 'the GM'}, sha256 {_digest(content)}"
    return COMMENTS[Path(name).suffix].format(mark).encode() + b"\n" + content


def mark_of(path: Path, old_digests: Mapping[str, list[str]]) -> Mark | None:
    """None for a file that somebody else wrote."""
    if not path.is_file():
        return None
    content = _as_written(path.read_bytes())
    if found := MARK.search(content):
        is_edited = found.start() > 0 or found[3].decode() != _digest(content.partition(b"\n")[2])
        return Mark(found[1].decode(errors="replace"), found[2] == b"players", is_edited)
    if OLD_ASSETS.get(path.name) == _digest(content):
        return Mark(path.name, None, is_edited=False)
    if OLD_FOOTER in content or OLD_WARNING in content:
        is_edited = path.name in old_digests and _digest(content) not in old_digests[path.name]
        return Mark(path.name if OLD_PAGE.fullmatch(path.name) else None, OLD_WARNING not in content, is_edited)
    return None


def old_digests(folder: Path) -> dict[str, list[str]]:
    try:
        return {name: list(each) for name, each in json.loads((folder / OLD_MANIFEST).read_bytes())["files"].items()}
    except (OSError, AttributeError, KeyError, TypeError, ValueError):
        return {}


def _as_written(content: bytes) -> bytes:
    """A site that is hosted from Git may come back with other line endings."""
    return content.replace(b"\r\n", b"\n")


def _digest(content: bytes) -> str:
    return sha256(_as_written(content)).hexdigest()
