"""Files that appear whole or not at all, and never over another."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import StorageError


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yields a scratch path to write, which becomes `path` if the block ends well."""
    taken = StorageError(f"{path} already exists, and is never overwritten. Choose another path.")
    if os.path.lexists(path):
        raise taken
    if not path.parent.is_dir():
        raise StorageError(f"There is no folder {path.parent}. Check the path.")
    scratch = path.with_name(f".registrar-{os.urandom(6).hex()}.partial")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        # Claiming the name first means that of two racing commands only one replaces it.
        path.touch(exist_ok=False)
        scratch.replace(path)
        _sync_folder(path.parent)
    except FileExistsError:
        raise taken from None
    except OSError as error:
        raise StorageError(f"{path} could not be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
