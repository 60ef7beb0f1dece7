"""Whole numbers, as people write them."""

import re
from decimal import Decimal

from ledger.errors import InputError
from projections.basics import limits

SIGNS_AND_SPACES = str.maketrans("−–—‒\u00a0\u202f\u2009’", "----   '")
PLAIN = re.compile(r"[+-]?[0-9]{1,12}")
NUMBER = re.compile(
    r"""(?P<sign>[+-]?)
        (?P<whole>[1-9][0-9]{0,2}(?P<separator>[,.' ])[0-9]{3}(?:(?P=separator)[0-9]{3})* | [0-9]+)
        (?:(?P<point>[.,])(?P<fraction>[0-9]+))?""",
    re.VERBOSE,
)
SCIENTIFIC = re.compile(r"[+-]?[0-9](?:\.(?P<fraction>[0-9]{1,20}))?[Ee]\+?(?P<exponent>[0-9]{1,2})")


def read_number(text: str) -> int:
    if PLAIN.fullmatch(text):
        return int(text)
    shown = text.strip()[:40]
    if found := SCIENTIFIC.fullmatch(text.strip()):
        if len(found["fraction"] or "") < int(found["exponent"]):
            raise InputError(f'"{shown}" is ambiguous: scientific notation may have rounded it. Write every digit.')
        return read_number(f"{Decimal(found[0]).normalize():f}")
    # Accountants write a loss in brackets.
    found = NUMBER.fullmatch(re.sub(r"^\((.+)\)$", r"-\1", text.strip().translate(SIGNS_AND_SPACES)))
    if not found or (found["point"] and found["point"] == found["separator"]):
        raise InputError(f'"{shown}" is not a number. Write a whole one, such as 1200 or -40.')
    digits, fraction = re.sub("[^0-9]", "", found["whole"]), found["fraction"] or ""
    if found["whole"].count(".") == 1 and not fraction:
        raise InputError(f'"{shown}" is ambiguous: the dot could mark thousands or a fraction. Write {digits}.')
    if fraction.strip("0"):
        raise InputError(f'"{shown}" is not a whole number.')
    if fraction == "000" and not found["separator"]:
        raise InputError(f'"{shown}" is ambiguous: it could be {digits} or {digits}000. Write only the digits.')
    return limits.checked_number(int(found["sign"] + (digits.lstrip("0")[:30] or "0")))
