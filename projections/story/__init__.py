"""The journal, operations, attendance, stashes and the story's clock. A command loads only the part that it meets."""

from ledger.errors import InputError

STASH = "/stash:"


def is_stash(stream: str) -> bool:
    return STASH in stream


def only_a_stash(name: str) -> InputError:
    return InputError(f"{name} is a stash, which only holds money and items.")
