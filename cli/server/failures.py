"""Why a player's request was not taken, in words that leave out what only a GM could do about it."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from cli.terminal.spelling import spelled
from ledger.errors import InputError
from projections.application.requests.sending import TooMany
from projections.basics.advice import Named
from projections.basics.violations import Refused
from projections.mechanics.asking import NotAllowed

WHOLE_SENTENCES = re.compile(r".*[.?](?= |$)", re.DOTALL)


class Failure(NamedTuple):
    status: int
    messages: list[str]
    document: Mapping[str, object]


def failure_of(error: Refused | InputError) -> Failure:
    if isinstance(error, Refused):
        broken = dict.fromkeys((each.violation.rule, each.violation.message) for each in error.objections)
        refused = [{"rule": rule, "entry": None, "message": message} for rule, message in broken]
        return Failure(422, [message for _, message in broken], {"refused": refused})
    lead = list(takewhile(lambda word: isinstance(word, str | Named), error.words))
    before_advice = len(lead) < len(error.words) and WHOLE_SENTENCES.match(spelled(lead))
    message = before_advice[0] if before_advice else spelled(error.words)
    status = 403 if isinstance(error, NotAllowed) else 429 if isinstance(error, TooMany) else 422
    return Failure(status, [message], {"error": message})
