"""A sheet of present totals looks like a table of awards, and importing it would double them."""

from collections.abc import Iterator

from ledger.entry import end_of
from ledger.errors import Word, Words
from projections.application.tables.table import AGAIN, Table
from projections.engine.situation import Situation


def about_totals(situation: Situation, table: Table, comparing: Word) -> Iterator[Words]:
    """The question to ask if it is undated, has a row for each character, and they already have some of it."""
    streams = {row.who[0] for row in table.rows if len(row.who) == 1 and not row.date}
    if table.is_roster or table.has_signs or len(streams) < len(table.rows):
        return
    campaign, has_some = situation.campaign, False
    for row in table.rows:
        character = situation.cursors.character_at(campaign, row.who[0], end_of(campaign.reading_date))
        for counter in character.game.counters:
            amount = row.amounts.get(counter.key, 0)
            if amount < 0 and not counter.may_be_negative:
                return
            has_some |= bool(amount and character.total(counter.name))
    if has_some:
        yield (
            "With no dates and a row for each character, these could be new awards, or the totals that they already "
            "have. If they are totals, compare them with the ledger: ",
            comparing,
            "\nIf they are new awards, give ",
            AGAIN,
            ".",
        )
