"""The characters that one cell names."""

import re

from ledger.errors import InputError
from projections.basics import limits
from projections.engine.directory import Directory, Listing

BETWEEN_NAMES = re.compile(r"((?:[,;&+/\n]|\band\b)(?:[\s,;&+/]|\band\b)*)", re.IGNORECASE)
# How many separators a single name may hold, as "Ash, Jr." holds one.
MOST_WITHIN_A_NAME = 4


def recipients(text: str, directory: Directory) -> list[Listing]:
    """Reads a list such as "Pell, Wren & Odo". The longest run of words that is somebody's name wins."""
    if len(whole := directory.ever_called(limits.checked_text(text, noun="name"))) == 1:
        return whole
    pieces, found = BETWEEN_NAMES.split(text), dict[str, Listing]()
    while pieces:
        lengths = range(min(len(pieces), 2 * MOST_WITHIN_A_NAME + 1), 0, -2)
        length = next((each for each in lengths if len(directory.ever_called("".join(pieces[:each]))) == 1), 1)
        name, pieces = "".join(pieces[:length]).strip(), pieces[length + 1 :]
        if name:
            listing = one_called(name, directory)
            if listing.stream in found:
                raise InputError(f"It names {listing.name} twice. Name each character once.")
            found[listing.stream] = listing
    return list(found.values()) or [one_called(text, directory)]


def one_called(text: str, directory: Directory) -> Listing:
    fits = directory.ever_called(name := limits.checked_name(text))
    return fits[0] if len(fits) == 1 else directory.find(name)
