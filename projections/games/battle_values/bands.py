"""A table from ranges of a score, such as "3-8" and "23+", to a value."""

import re
from collections.abc import Mapping
from itertools import pairwise

from ledger.errors import InputError

BAND = re.compile(r"([0-9]{1,6})(?:-([0-9]{1,6})|(\+))?")


def checked_bands(written: Mapping[str, int]) -> dict[str, int]:
    """Sorts the bands, and refuses a gap or an overlap."""
    bands = []
    for text, value in written.items():
        found = BAND.fullmatch(text.replace(" ", "").replace("–", "-"))
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise InputError(f'"{text[:40]}" is not a band. Write it as in "3-8" or "23+".')
        bands.append((int(found[1]), 0 if found[3] else int(found[2] or found[1]) + 1, found[0], value))
    bands.sort()
    if not bands:
        raise InputError('it needs bands, as in { "3-9" = 0, "10+" = 1 }.')
    for (_, following, lower, _), (first, _, upper, _) in pairwise(bands):
        if first != following:
            raise InputError(f"the bands {lower} and {upper} overlap or leave a gap.")
    return {band: value for _, _, band, value in bands}


def band_of(score: int, bands: Mapping[str, int]) -> str:
    """A score beyond the table takes the band at that end."""
    reached = (band for band in reversed(list(bands)) if score >= int(band.rstrip("+").partition("-")[0]))
    return next(reached, next(iter(bands)))
