"""What a game or a subject adds to the command line."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.errors import Hint
from ledger.events import EMPTY
from projections.basics.advice import Command

# Maps what is typed to the command that it records or the page that it shows, so that a message can spell either.
Spellings = Mapping[str, tuple[Hint | type[Command], ...] | Hint | type[Command] | None]


class Extension(NamedTuple):
    """It is plain data, so that no command waits for the module of another to load."""

    package: str
    # By section of the help, then by module of the package. "level-up" is the function level_up there.
    sections: Mapping[str, Mapping[str, Spellings]] = EMPTY
    groups: Mapping[str, str] = EMPTY
    # For each verb that takes amounts, the options that its help lists. Any other of the game's units works too.
    amounts: Mapping[str, Mapping[str, str]] = EMPTY
    # Which of the modules `choices`, `completion` and `roster` the package has.
    parts: Sequence[str] = ()
    # Commands whose job a shared one does too. They work, but the help and the manual leave them out.
    unlisted: Sequence[str] = ()
