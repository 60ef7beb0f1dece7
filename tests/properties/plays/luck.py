from random import Random

from tests.properties.model.calendar import DAYS


class Luck(Random):
    """The chance of one turn. It depends on no other turn's, so that a failing campaign can be cut short."""

    def __init__(self, turn, table, kinds):
        super().__init__(turn)
        self.table, self.kinds = table, kinds

    def one_in(self, count):
        return self.randrange(count) == 0

    def day(self):
        return self.choice(DAYS)

    def act(self):
        return self.choice(self.kinds).draw(self, self.table.game)

    def mark(self, marks):
        """One of them, or None. Leaving out a turn that wrote another does not change which."""
        salt = self.random()
        return max(marks, key=lambda mark: Random(f"{salt} {self.table.turn_of[mark]}").random(), default=None)

    def entry(self, mark):
        return mark.entries[int(self.random() * len(mark.entries))]
