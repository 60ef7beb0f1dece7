"""Writing a new file so that it appears whole or not at all, and never overwrites another."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ledger.errors import StorageError


class PathTaken(StorageError):
    """A file is in the way of a new one."""


class Access(NamedTuple):
    """The widest permissions that a new file may have. The mode's group permissions are only for `group`."""

    mode: int
    group: int | None = None

    @classmethod
    def of(cls, status: os.stat_result) -> "Access":
        return cls(status.st_mode & 0o666 | 0o600, status.st_gid)


ORDINARY, PRIVATE = Access(0o666), Access(0o600)


@contextmanager
def new_file(path: Path, access: Access = ORDINARY, make_way: Callable[[], None] | None = None) -> Iterator[Path]:
    """Yields an empty scratch file, which becomes `path` if the block raises no error.

    `make_way` moves an existing file away from `path`. It is called once the new file is safely on disk.
    """
    taken = PathTaken(f"{path} already exists, and is never overwritten. Choose another path.")
    if os.path.lexists(path) and not make_way:
        raise taken
    scratch = path.parent / f".registrar-{os.urandom(6).hex()}.partial"
    try:
        if not path.parent.is_dir():
            raise StorageError(f"There is no folder {path.parent}. Check the path.")
        _create(scratch, access)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if make_way:
            make_way()
        # Claiming the name first means that of two racing commands only one replaces it.
        path.touch(exist_ok=False)
        scratch.replace(path)
    except FileExistsError:
        raise taken from None
    except OSError as error:
        raise StorageError(f"{path} could not be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            scratch.unlink()
    _sync_folder(path.parent)


def _create(path: Path, access: Access) -> None:
    path.touch(access.mode, exist_ok=False)
    if access.group not in (None, path.stat().st_gid) and not access.mode & 0o004:
        path.unlink()
        path.touch(PRIVATE.mode, exist_ok=False)


def _sync_folder(folder: Path) -> None:
    """Windows and many network drives cannot sync a folder. That is no failure, since the file is in place."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
