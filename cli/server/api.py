"""For bots."""

import json

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cli.invocation.asked import commands_from, line_of, words_of_lines
from cli.server.failures import failure_of
from cli.server.gate import Gate, Visit
from cli.terminal.documents import document
from cli.terminal.rosters import roster_json
from ledger.errors import InputError
from projections.application.application import Application
from projections.application.requests.commands import Ask
from projections.basics.violations import Refused

SHAPE = 'Send a JSON object such as {"key": "a1", "lines": ["buy Mira Ration --quantity 2"]}.'


def as_json(answer: object, status: int = 200) -> Response:
    """The JSON is ASCII, because a message may quote text that is not valid Unicode."""
    return Response(json.dumps(answer), status, media_type="application/json")


def characters(visit: Visit) -> Response:
    return as_json(roster_json(visit.outlook.view))


def fight(visit: Visit) -> Response:
    """If several fights are open, it answers with one that the player is in."""
    if not (fights := visit.outlook.fights):
        raise HTTPException(404, "There is no fight.")
    return as_json(document(visit.outlook.view.boards[fights[0]]))


def requests(visit: Visit) -> Response:
    own = [
        {"request": each.number, "lines": [*map(line_of, commands)], "status": each.status, "reason": each.reason}
        for each, commands in visit.outlook.requests_with_commands()
    ]
    return as_json({"requests": own})


def ask(application: Application, gate: Gate, visit: Visit) -> Response:
    gate.count_write(visit)
    try:
        key, lines = _read(visit.body)
        commands = commands_from(words_of_lines(lines), visit.outlook.permits)
        answer = application.execute(visit.outlook.player, Ask(commands, key))
    except (Refused, InputError) as error:
        failure = failure_of(error)
        return as_json(failure.document, failure.status)
    return as_json({"request": answer.request, "status": answer.status}, 200 if answer.is_repeat else 201)


def _read(body: bytes) -> tuple[str | None, list[str]]:
    try:
        sent = json.loads(body)
    except (RecursionError, ValueError):
        raise InputError(SHAPE) from None
    match sent:
        case {"lines": list(lines)} if all(type(each) is str for each in lines) and set(sent) <= {"key", "lines"}:
            if isinstance(key := sent.get("key"), str | None):
                return key or None, lines
    raise InputError(SHAPE)
