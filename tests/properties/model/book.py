"""A campaign is a plain list of deeds, and each correction that is not voided edits the list."""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from tests.properties.model.world import World

UNWAIVABLE = {"level-sequence", "not-owned"}


class Slot(NamedTuple):
    """When a deed takes effect. Slots sort in order of effect."""

    day: int
    place: tuple
    session: int | None = None

    def just_before(self, number):
        return self._replace(place=(*self.place[:-1], number, inf))


def own_place(number):
    return number, inf


@dataclass(eq=False, kw_only=True)
class Mark:
    """The least that can be voided. The ledger's answer says which entries it became."""

    entries: list = field(default_factory=list)
    # The entries in which the ledger has worked it out again. The model simply plays it afresh.
    reworkings: list = field(default_factory=list)
    # The sizes of the violations that its ruling excuses, by what breaks, character and rule. What breaks is another
    # mark, or else its own deed, so that the excuse can pass to an amendment.
    excuses: dict = field(default_factory=dict)
    # The slots that it puts deeds in.
    moves: dict = field(default_factory=dict)


@dataclass(eq=False)
class Version(Mark):
    deed: int
    act: object
    slot: Slot
    # If it was given no date of its own, the last version that was. A move since then holds for both.
    dated_by: "Version | None" = None
    # For the shares of one award, the first of them, and whether they divide a total.
    group: int | None = None
    is_split: bool = False


@dataclass(eq=False)
class Move(Mark):
    """A redate. All that it does is in `moves`."""


@dataclass(eq=False)
class Void(Mark):
    mark: Mark


@dataclass(eq=False)
class Run(Mark):
    """What the campaign remembers of a file."""

    name: str
    lines: list
    # None where the file starts a session, which dates its lines.
    day: int | None


class Command(NamedTuple):
    author: str
    marks: list
    is_undo: bool = False


class Deed(NamedTuple):
    version: Version
    slot: Slot


class Book:
    def __init__(self, game, commands=()):
        self.game, self.commands = game, commands
        self.marks = [mark for command in commands for mark in command.marks]
        self.voided = set()
        for mark in reversed(self.marks):
            if isinstance(mark, Void) and mark not in self.voided:
                self.voided.add(mark.mark)
        self.versions, self.slots = {}, {}
        versions = [mark for mark in self.marks if isinstance(mark, Version)]
        # A deed that is wholly voided stays where its newest version was.
        newest = {mark.deed: mark for mark in [*versions, *(each for each in versions if each not in self.voided)]}
        dating = {mark.dated_by or mark for mark in newest.values()}
        for mark in self.marks:
            if isinstance(mark, Version) and (mark in dating or mark.deed not in self.slots):
                self.slots[mark.deed] = mark.slot
            if mark not in self.voided:
                self.slots |= mark.moves
                if isinstance(mark, Version):
                    self.versions[mark.deed] = mark
        # The start of each session, by its number. A session never parts from its deeds.
        self.sessions = {each.slot.session: each for each in self.versions.values() if each.act.starts_a_session}
        days = {number: self.slots[start.deed].day for number, start in self.sessions.items()}
        self.slots = {deed: slot._replace(day=days.get(slot.session, slot.day)) for deed, slot in self.slots.items()}
        deeds = (Deed(version, self.slots[deed]) for deed, version in self.versions.items())
        self.deeds = sorted(deeds, key=lambda deed: deed.slot[:2])

    def after(self, author, marks, is_undo=False):
        return Book(self.game, (*self.commands, Command(author, marks, is_undo)))

    @property
    def next_number(self):
        """Numbers a new deed or place. It grows as entry numbers do."""
        return len(self.marks)

    def versions_of(self, deed):
        return [mark for mark in self.marks if isinstance(mark, Version) and mark.deed == deed]

    def latest(self, deed):
        """The version that stands or, if the deed is voided, its newest."""
        return self.versions.get(deed) or self.versions_of(deed)[-1]

    def stands(self, mark):
        return self.versions.get(mark.deed) is mark if isinstance(mark, Version) else mark not in self.voided

    def world_before(self, slot, without=None):
        world = World(self.game)
        for version, its_slot in self.deeds:
            if its_slot[:2] < slot[:2] and version.deed != without:
                world.play(version.act, its_slot.day)
        world.day = slot.day
        return world

    def world_on(self, day):
        return self.world_before(Slot(day, (inf,)))

    def violations(self):
        world = World(self.game)
        return [(version, violation) for version, slot in self.deeds for violation in world.play(version.act, slot.day)]

    def unexcused(self):
        """A ruling excuses a violation at the size that it had, and only while its entry stands."""
        rulings = [mark.excuses for mark in self.marks if mark.excuses and self.stands(mark)]
        return [
            (version, violation)
            for version, violation in self.violations()
            if not any(
                violation.size <= sizes.get((what, violation.who, violation.rule), 0)
                for sizes in rulings
                for what in (version, version.deed)
            )
        ]
