"""One command's folds, kept for the next, so that a shell does not fold the whole party for each line."""

from typing import NamedTuple

from ledger.events.campaign import CLOCK_STREAM, OPERATION_STREAM, SETTING_STREAM
from ledger.log import Log
from ledger.queries import PAGE
from projections.engine.campaign import Campaign
from projections.engine.cursors import Cursors

# Any character's fold may read these.
SHARED_STREAMS = {SETTING_STREAM, CLOCK_STREAM, OPERATION_STREAM}


class KeptFolds(NamedTuple):
    cursors: Cursors
    # The log as that command left it, and the streams that it wrote to.
    log: Log
    streams: set[str]

    def still_true_in(self, campaign: Campaign) -> Cursors:
        log = campaign.log
        if log.head - self.log.head > PAGE or not log.continues(self.log):
            return Cursors()
        since = {entry.stream for entry in log.between(self.log.head + 1, log.head)}
        return Cursors() if SHARED_STREAMS & (since | self.streams) else self.cursors.catch_up(campaign, since)
