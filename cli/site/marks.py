"""The mark in each published file, by which a later run knows it as its own."""

import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from projections.engine.setting import SettingHistory

COMMENTS = {".html": "<!-- {} -->", ".css": "/* {} */", ".js": "/* {} */"}
MARK = re.compile(rb"(?:<!--|/\*) registrar wrote (\S+) for (players|the GM), sha256 (\w+) (?:of campaign (\w+) )?")


class Mark(NamedTuple):
    # What the file was published as. A copy that somebody made has another name.
    name: str
    for_players: bool
    is_edited: bool
    # It is None on a page of release 2.0, which did not name its campaign.
    campaign: str | None


def campaign_id(history: SettingHistory) -> str:
    """It is the same for a backup, an export, or a copy of the campaign in another database."""
    first = history.entries[0]
    return _digest(f"{first.recorded_at} {first.author} {history.founding.name}".encode())


def marked(name: str, text: str, campaign: str, *, for_players: bool) -> bytes:
    content = text.encode()
    mark = f"registrar wrote {name} for {'players' if for_players else 'the GM'}, sha256 {_digest(content)}"
    return COMMENTS[Path(name).suffix].format(f"{mark} of campaign {campaign}").encode() + b"\n" + content


def mark_of(path: Path) -> Mark | None:
    """None for a file that somebody else wrote."""
    if not path.is_file():
        return None
    content = as_written(path.read_bytes())
    if found := MARK.search(content):
        is_edited = found.start() > 0 or found[3].decode() != _digest(content.partition(b"\n")[2])
        campaign = found[4].decode() if found[4] else None
        return Mark(found[1].decode(errors="replace"), found[2] == b"players", is_edited, campaign)
    return None


def as_written(content: bytes) -> bytes:
    """A site that is hosted from Git may come back with other line endings."""
    return content.replace(b"\r\n", b"\n")


def _digest(content: bytes) -> str:
    return sha256(as_written(content)).hexdigest()
