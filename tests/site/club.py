"""The notes of a large, long campaign: forty cadets, of whom five play each week."""

from datetime import date, timedelta

from tests.gm import EVEN

GIVEN = ["Bartholomew", "Cressida", "Ada", "Evangeline", "Fitz", "Guinevere", "Odo", "Wren"]
FAMILY = ["Featherstone", "Okonkwo", "Lund", "Vandermeer", "Ash"]
NAMES = [f"{given} {family}" for family in FAMILY for given in GIVEN]
DEAD, RETIRED = NAMES[:3], NAMES[3:5]
# Plays every week.
VETERAN = "Wren Ash"
SQUADS = ["infantry", "scout", "sage"]
PLACES = ["Mantodean Observatory", "Reedwatch Post", "Northumberland Archive"]


def notes(sessions):
    for number in range(1, sessions + 1):
        yield f'session start "Expedition {number}" --on {date(2024, 1, 6) + timedelta(weeks=number - 1)}'
        if number == 1:
            yield from (f'enroll "{name}" --squad {SQUADS[n % 3]} {EVEN} --approve' for n, name in enumerate(NAMES))
            yield from (f'site approve "{place}" --kind field-post' for place in PLACES)
            yield f'grant "{VETERAN}" "Brass Compass" --unlisted --note "Won at cards"'
        table = " ".join(f'"{name}"' for name in [VETERAN, *(NAMES[5 + (number * 4 + n) % 34] for n in range(4))])
        yield f'arrive {table} --at "{PLACES[number % 3]}"'
        yield f'award {table} --xp {300 + number % 5 * 100} --credits 40 --note "Cleared culvert {number}"'
        if number % 12 == 0:
            yield f'level-up "{VETERAN}" --train STR --train STR --class Infantry'
        if number == 2:
            yield from (f'retire "{name}"{" --dead" * (name in DEAD)}' for name in DEAD + RETIRED)
        yield "session end"
