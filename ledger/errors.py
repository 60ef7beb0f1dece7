"""Failures that are told to the GM. Each message says where, why and what to do next."""

from enum import Enum, auto


class Hint:
    """A part of a message that each interface puts in its own words, such as a way out."""

    __slots__ = ()


Word = str | Hint | type[Hint]
# A message in pieces, to be read one after another.
Words = tuple[Word, ...]


class Remedy(Hint, Enum):
    """What can be done when the store fails."""

    CHOOSE_CAMPAIGN = auto()
    FOUND = auto()
    READ_LOG = auto()
    VERIFY = auto()
    EXPORT = auto()
    BACK_UP = auto()
    GO_BACK = auto()


class Failure(Exception):
    def __init__(self, *words: Word) -> None:
        super().__init__(*words)
        self.words = words

    @property
    def text(self) -> str:
        """Of a message that has no hint in it."""
        return "".join(map(str, self.words))


class InputError(Failure):
    """A command or a file could not be understood."""

    def at(self, where: str) -> "InputError":
        return InputError(f"{where}: ", *self.words)


class StorageError(Failure):
    """The campaign could not be opened or written."""


class DamagedEntry(StorageError):
    """A stored row cannot be read as the entry that it claims to be."""

    def __init__(self, seq: int) -> None:
        super().__init__(f"Entry {seq} is damaged. Run ", Remedy.VERIFY, ", then go back to a backup.")
        self.seq = seq


class BrokenChain(Failure):
    """The hashes show that the log was altered."""

    def __init__(self, seq: int, *words: Word) -> None:
        super().__init__(*words)
        self.seq = seq
