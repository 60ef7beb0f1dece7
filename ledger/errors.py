"""Failures that are told to the GM. Each message says where, why and what to do next."""


class InputError(Exception):
    """A command or a file could not be understood."""


class StorageError(Exception):
    """The campaign could not be opened or written."""


class DamagedEntry(StorageError):
    """A stored row cannot be read as the entry that it claims to be."""

    def __init__(self, seq: int) -> None:
        super().__init__(f"Entry {seq} is damaged. Run registrar verify, then go back to a backup.")
        self.seq = seq


class BrokenChain(Exception):
    """The hashes show that the log was altered."""

    def __init__(self, seq: int, message: str) -> None:
        super().__init__(message)
        self.seq = seq
