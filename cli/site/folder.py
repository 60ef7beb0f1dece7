"""Writing the site into a folder without touching anything that it did not write."""

import json
import os
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from ledger.errors import InputError
from projections.words.wording import listed

# For each file that was written, the digests of what it may hold.
MANIFEST = ".registrar-site.json"
OWN_NAME = re.compile(r"[a-z0-9-]+\.(html|css|js)")


def write_site(folder: Path, pages: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """Returns the files written and those removed."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder to publish to.")
    contents = {name: text.encode() for name, text in pages.items()}
    earlier = _read_manifest(folder)
    present = [name for name in {**earlier, **contents} if os.path.lexists(folder / name)]
    if foreign := [name for name in present if _digest_of(folder / name) not in earlier.get(name, [])]:
        raise InputError(
            f"{folder} holds {listed(foreign)}, which registrar did not write or which was edited since. "
            "Nothing was published. Move it away, or choose another folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    wanted = {name: [sha256(content).hexdigest()] for name, content in contents.items()}
    # Both versions are on record while the files change, so an interrupted run can be finished by the next.
    _write_manifest(folder, {name: earlier.get(name, []) + wanted.get(name, []) for name in earlier | wanted})
    removed = [name for name in present if name not in contents]
    for name in removed:
        (folder / name).unlink()
    for name, content in contents.items():
        _write(folder / name, content)
    _write_manifest(folder, wanted)
    return list(contents), removed


def _digest_of(path: Path) -> str | None:
    return sha256(path.read_bytes()).hexdigest() if path.is_file() and not path.is_symlink() else None


def _read_manifest(folder: Path) -> dict[str, list[str]]:
    if not os.path.lexists(path := folder / MANIFEST):
        return {}
    try:
        files = json.loads(path.read_bytes())["files"]
        return {name: list(digests) for name, digests in files.items() if OWN_NAME.fullmatch(name)}
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(
            f"{path} is damaged, so the old pages cannot be told apart. Publish to a new folder."
        ) from None


def _write_manifest(folder: Path, files: Mapping[str, list[str]]) -> None:
    _write(folder / MANIFEST, json.dumps({"files": files}, indent=1).encode())


def _write(path: Path, content: bytes) -> None:
    scratch = path.with_name(f".registrar-{os.urandom(6).hex()}.partial")
    try:
        scratch.write_bytes(content)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
