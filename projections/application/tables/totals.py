"""A sheet of present totals looks like a table of awards, and importing it would double them."""

from math import isclose

from ledger.entry import end_of
from ledger.errors import InputError, Word
from projections.application.tables.table import ImportTable, Table
from projections.basics.advice import Input
from projections.engine.situation import Situation

# A sheet that is kept by hand is seldom exact.
DRIFT = 0.15


def require_not_totals(situation: Situation, table: Table, comparing: Word) -> None:
    streams = {row.who[0] for row in table.rows if len(row.who) == 1 and not row.date}
    if len(streams) < len(table.rows):
        return
    campaign, agreements = situation.campaign, []
    for row in table.rows:
        character = situation.cursors.character_at(campaign, row.who[0], end_of(campaign.reading_date))
        totals = {counter.key: character.total(counter.name) for counter in character.game.counters}
        # A zero is as much "gained none" as "has none".
        agreements += [
            isclose(totals.get(key, 0), amount, rel_tol=DRIFT) for key, amount in row.amounts.items() if amount
        ]
    if 2 * sum(agreements) > len(agreements):
        raise InputError(
            "Most of its numbers are at or near the totals that these characters already have, "
            "so importing it would double them. To compare it with the ledger: ",
            comparing,
            "\nIf they really are new awards, give ",
            Input(ImportTable, "again"),
            ".",
        )
