"""The limits on the size of input, and the checks that hold them."""

import re
from collections.abc import Mapping

from ledger.errors import InputError
from projections.basics.names import pick, tidy

NAME = 200
SEARCH = 1_000
NOTE = 10_000
BIOGRAPHY = 100_000
AMOUNT = 10**12
LEVEL = 1_000
DICE = 100
FACES = 1_000
REQUEST_BYTES = 64 * 2**10
FILE_BYTES = 64 * 2**20
FILE_ROWS = 1_000_000
CATALOG_ENTRIES = 50_000
LOOT = 100
# One stray cell can make a small sheet span millions of cells.
SHEET_CELLS = 5_000_000

# Control characters could steer a terminal. Surrogates stand for bytes that were not text.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def checked_text(text: str, limit: int = NOTE, noun: str = "note") -> str:
    if len(text) > limit:
        raise InputError(f"A {noun} can have {limit:,} characters, and this one has {len(text):,}. Shorten it.")
    if found := UNPRINTABLE.search(text):
        raise InputError(
            f"The {noun} holds a control character or invalid text (U+{ord(found[0]):04X}). Type it again."
        )
    return text


def checked_ruling(text: str) -> str:
    if not text.strip():
        raise InputError("A ruling needs a reason, which is shown beside the entry.")
    return checked_text(text, noun="ruling")


def checked_name(text: str) -> str:
    # Extra spaces do not count, but very long text is refused before it is tidied.
    name = checked_text(tidy(checked_text(text, NAME if len(text) > NOTE else NOTE, "name")), NAME, "name")
    if not name:
        raise InputError("A name cannot be empty.")
    return name


def checked_number(number: object, noun: str = "number", least: int = -AMOUNT, most: int = AMOUNT) -> int:
    if type(number) is not int:
        raise InputError(f'The {noun} must be a whole number, and "{number}" is not.')
    if not least <= number <= most:
        raise InputError(f"The {noun} must be from {least:,} to {most:,}, and {number:,} is not.")
    return number


def checked_profile(profile: Mapping[str, str]) -> dict[str, str]:
    """Checks a character's player and descriptions. Empty text removes a part."""
    limit = {"player": NAME, "traits": NOTE, "background": NOTE, "bio": BIOGRAPHY}
    parts = {pick(key, limit, "part of a profile"): text for key, text in profile.items()}
    return {key: checked_text(text, limit[key], "text") for key, text in parts.items()}
