"""The same awards in the `eventsourcing` library on SQLite: `save DB CSV`, or `replay DB NAME...`."""

import csv
import json
import sys
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Cadet(Aggregate):
    def __init__(self, name):
        self.name = name
        self.xp = self.jp = self.credits = 0

    @staticmethod
    def create_id(name):
        return uuid5(NAMESPACE_URL, name)

    @event("Awarded")
    def award(self, day, xp, jp, credits):
        self.xp += xp
        self.jp += jp
        self.credits += credits


def save(school, table):
    cadets = {}
    with Path(table).open(newline="") as file:
        for row in csv.DictReader(file):
            if row["Cadet"] not in cadets:
                cadets[row["Cadet"]] = Cadet(row["Cadet"])
            cadets[row["Cadet"]].award(row["Date"], int(row["XP"]), int(row["JP"]), int(row["Credits"]))
    school.save(*cadets.values())


def replay(school, *names):
    cadets = [school.repository.get(Cadet.create_id(name)) for name in names]
    print(json.dumps({cadet.name: [cadet.xp, cadet.jp, cadet.credits] for cadet in cadets}))


if __name__ == "__main__":
    action, database, *arguments = sys.argv[1:]
    application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": database})
    {"save": save, "replay": replay}[action](application, *arguments)
