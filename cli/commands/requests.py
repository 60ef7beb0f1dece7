"""What players have asked for, and the GM's answers."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Annotated, NamedTuple

from cli.invocation.asked import commands_from, line_of, lines_of_message, words_of_lines
from cli.invocation.option_groups import AmendedBy, From
from cli.invocation.options import AsJson, Encoding, argument, name, path, prose, switch, whole
from cli.invocation.reading import Reading
from cli.invocation.workspace import Workspace
from cli.readers.files import STANDARD_INPUT, read_text
from cli.terminal.changes import changes_json, phrases
from cli.terminal.direction import without_overrides
from cli.terminal.output import bold, dim, emit_json, say, style, wrapped, wrapped_between
from cli.terminal.refusals import refusal_json
from cli.terminal.spelling import spelled
from ledger.errors import InputError
from projections.application.requests.allowed import Permits
from projections.application.requests.commands import AddRequest, DeclineRequest, GrantRequests
from projections.basics import limits
from projections.basics.violations import Refused
from projections.basics.wording import first_few
from projections.engine.campaign import Campaign
from projections.views.overview import Difference
from projections.views.requests import Request, Standing, requests_from, waiting

PlayerName = Annotated[str, name("PLAYER", "The player, as in their characters' --player.")]


class Listed(NamedTuple):
    request: Request
    lines: list[str]
    # What granting it now would come to.
    changes: list[Difference]
    obstacle: Refused | InputError | None


def request_list(
    workspace: Workspace,
    view: Reading,
    everything: Annotated[bool, switch("--all", "Those that were answered, too.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the requests that wait, each with what it would change.

    registrar request list
    """
    requests, permits = requests_from(view.entries_in), Permits(view.campaign.setting_history.latest)
    listed = [
        Listed(each, [*map(line_of, permits.recalled(each.sent.commands))], *_if_granted(workspace, each))
        for each in (requests.values() if everything else waiting(requests))
    ]
    if as_json:
        emit_json({"requests": [_request_json(each) for each in listed]})
    elif listed:
        say(without_overrides("\n".join(line for each in listed for line in (*_request_text(each, listed), ""))))
        say(dim("To answer: registrar request grant N, or registrar request decline N --reason TEXT"))
    else:
        say("No request is waiting.")


def _if_granted(workspace: Workspace, request: Request) -> tuple[list[Difference], Refused | InputError | None]:
    if request.status is not Standing.WAITING:
        return [], None
    try:
        receipt = workspace.application.execute(workspace.gm, GrantRequests([request.number]), dry_run=True)
    except (Refused, InputError) as obstacle:
        return [], obstacle
    return list(receipt.characters), None


def _request_json(listed: Listed) -> dict[str, object]:
    request, obstacle = listed.request, listed.obstacle
    return {
        "request": request.number,
        "player": request.sent.player,
        "lines": listed.lines,
        "status": request.status.value,
        "reason": request.reason,
        "characters": [{"name": each.name, "changes": changes_json(each.changes)} for each in listed.changes],
        "refused": refusal_json(obstacle)["refused"] if isinstance(obstacle, Refused) else [],
        "error": spelled(obstacle.words) if isinstance(obstacle, InputError) else None,
    }


def _request_text(listed: Listed, others: list[Listed]) -> Iterator[str]:
    request, obstacle = listed.request, listed.obstacle
    answer = "" if request.status is Standing.WAITING else f", {request.status}"
    yield bold(f"Request {request.number} from {request.sent.player}{answer}")
    for line in listed.lines:
        yield from wrapped(line, "  ", "      ")
    yield from wrapped(f"Reason: {request.reason}", "    ") if request.reason else ()
    for each in listed.changes:
        told = wrapped_between([each.name, *phrases(each.changes)], "  ", "    ", "      ")
        yield from (style(text, fg="cyan") for text in told)
    streams = {each.stream for each in listed.changes}
    earlier = takewhile(lambda each: each is not listed, others)
    if same := [str(each.request.number) for each in earlier if streams & {one.stream for one in each.changes}]:
        yield style(
            f"    It would come on top of request {first_few(same, 5)}, which these numbers leave out.", fg="yellow"
        )
    if isinstance(obstacle, Refused):
        reasons = [f"{each.violation.message} [{each.violation.rule}]" for each in obstacle.objections]
    else:
        reasons = [spelled(obstacle.words[1:])] if obstacle else []
    for reason in reasons:
        yield from (style(text, fg="yellow") for text in wrapped(f"Would be refused: {reason}", "    ", "      "))
    if obstacle:
        yield from wrapped(spelled(("To say no: ", DeclineRequest(request.number))), "    ", "      ")


def request_grant(
    requests: Annotated[list[int] | None, argument("[N...]", whole(1), "The requests' numbers.")] = None,
    everything: Annotated[bool, switch("--all", "Every waiting request that breaks no rule.")] = False,
) -> GrantRequests:
    """Grant requests. Each is checked against the rules again, and a new character is approved.

    registrar request grant 3
    registrar request grant --all
    """
    return GrantRequests(requests or (), everything)


def request_decline(
    request: Annotated[int, argument("N", whole(1), "The request's number."), AmendedBy("--request")],
    reason: Annotated[str | None, prose("--reason", "Why. The player reads it.")] = None,
) -> DeclineRequest:
    """Decline a request.

    registrar request decline 3 --reason "The shop is shut until you are back"
    """
    return DeclineRequest(request, reason)


def _message(
    workspace: Workspace,
    file: Annotated[str, path("FILE", "The player's lines, or - for standard input.")],
    encoding: Encoding = "utf-8",
) -> list[list[str]]:
    text = read_text(STANDARD_INPUT if file == "-" else workspace.resolve(file), encoding)
    if len(text.encode()) > limits.REQUEST_BYTES:
        raise InputError(f"A request can have {limits.REQUEST_BYTES // 2**10} KB. Ask the player to split it.")
    return words_of_lines(lines_of_message(text))


def request_add(
    player: PlayerName, commands: Annotated[list[list[str]], From(_message)], campaign: Campaign
) -> AddRequest:
    """Add a request that came by chat. A code fence around its lines does no harm.

    registrar request add Kim basket.txt
    """
    return AddRequest(player, commands_from(commands, Permits(campaign.setting_history.latest)))
