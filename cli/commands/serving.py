"""Inviting players, and serving them the live site."""

import gc
import io
import os
import sys
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from cli.commands.requests import PlayerName
from cli.invocation.options import AsJson, number, option, switch
from cli.invocation.workspace import Workspace
from cli.terminal.output import bold, dim, emit_json, say, wants_colour
from cli.terminal.progress import PROGRESS
from cli.terminal.spelling import Typed, line_of_words, spelled
from ledger.errors import InputError, StorageError
from projections.application.requests.commands import Invite
from projections.basics import limits

PORT = 8765


def _base(text: str) -> str:
    # A QR code holds little more.
    limits.checked_text(text, 2_000, "web address")
    with suppress(ValueError):
        parts = urlsplit(text := text.strip().rstrip("/"))
        is_plain = not (parts.query or parts.fragment or parts.username or parts.port == 0 or " " in text)
        if parts.scheme in ("http", "https") and parts.hostname and is_plain:
            return text
    raise InputError("Give the address at which players reach the server, as in https://games.example.org.")


def invite(
    workspace: Workspace,
    player: PlayerName,
    trusted: Annotated[
        bool, switch("--trusted", "Grant most of their requests at once. New characters and free things still wait.")
    ] = False,
    url: Annotated[
        str | None,
        option("--url", "BASE", _base, "The address that players use. Default: this computer's, on your network."),
    ] = None,
    revoke: Annotated[bool, switch("--revoke", "End their link, and make no new one.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print a player's personal link to the live site, and its QR code.

    registrar invite Kim
    registrar invite Kim --revoke
    """
    from cli.server.network import LOOPBACK, base_address, lan_address

    if revoke and url:
        raise InputError("--revoke makes no link. Leave out --url.")
    receipt = workspace.application.execute(workspace.gm, Invite(player, trusted, revoke))
    lan = None if revoke else lan_address()
    base = url or base_address(lan or LOOPBACK, PORT)
    link = f"{base}/join/{receipt.outcome}" if receipt.outcome else None
    if as_json:
        emit_json({"player": player, "token": receipt.outcome, "link": link})
    elif link is None:
        say(f"{player}'s link no longer works.")
    else:
        say(f"{_qr_code(link)}\n{player}'s link, for them alone. It is shown only this once.\n{bold(link)}")
        say("\n".join([*map(spelled, receipt.notices), f"It works while this runs: {_serving(base, lan)}"]))


def _qr_code(link: str) -> str:
    """White on black whatever the terminal's own colours are, since not every camera reads it inverted."""
    import segno

    segno.make_qr(link, error="L").terminal(drawn := io.StringIO(), border=2, compact=True)
    return "\n".join(f"\x1b[97;40m{row}\x1b[0m" if wants_colour() else row for row in drawn.getvalue().splitlines())


def _serving(base: str, lan: str | None) -> str:
    from cli.server.network import LOOPBACK

    parts = urlsplit(base)
    if parts.scheme == "https":
        return f"registrar serve, with your HTTPS proxy passing on to {LOOPBACK}:{PORT}"
    host, port = parts.hostname or "", parts.port or 80
    where = Typed("--lan", host != "localhost")
    with suppress(ValueError):
        if host != lan:
            where = Typed("--host", None if str(ip_address(host)) == LOOPBACK else host)
    return line_of_words("serve", [where, Typed("--port", None if port == PORT else port)])


def serve(
    workspace: Workspace,
    lan: Annotated[bool, switch("--lan", "Listen on this computer's network, unencrypted.")] = False,
    host: Annotated[str | None, option("--host", "ADDRESS", str, "Listen on this address. Else 127.0.0.1.")] = None,
    port: Annotated[int, number("--port", f"{PORT} if not given. 0 takes any that is free.", 0, 65_535)] = PORT,
    with_armory: Annotated[bool, switch("--armory", "Let players read the catalog, and shop from it.")] = False,
) -> None:
    """Serve the live site to invited players, until Ctrl-C.

    registrar serve --lan --armory
    """
    from cli.server import running
    from cli.server.network import LOOPBACK, base_address, lan_address

    if lan and host is not None:
        raise InputError("Give --lan or --host, not both.")
    if not (address := lan_address() if lan else LOOPBACK if host is None else host.strip()):
        raise InputError(
            ("This computer is on no local network. " if lan else "") + "Give --host one of its addresses."
        )
    PROGRESS.now("Reading the campaign")
    lobby = workspace.application.lobby()
    try:
        listener = running.listening_on(address, port)
    except (OSError, UnicodeError) as error:
        cause = os.strerror(code) if (code := getattr(error, "errno", None) or 0) > 0 else "no such address"
        raise StorageError(f"Cannot listen on {address}, port {port}: {cause}. Try another --port or --host.") from None
    server = running.server_of(workspace.application, reads_catalog=with_armory)
    PROGRESS.stop()
    name, base = lobby.view.setting_history.founding.name, base_address(address, listener.getsockname()[1])
    say(f"Serving {name} at {bold(base)}")
    notes = [
        address == LOOPBACK and "Only this computer can reach it. For phones on your network, add --lan.",
        address != LOOPBACK and "It is not encrypted, so use it only on a network that you trust.",
        not lobby.invitations and "Nobody has a link yet. To make one: registrar invite PLAYER",
        not with_armory and "Players cannot read the catalog or shop from it. To let them, add --armory.",
        "Ctrl-C stops it.",
    ]
    say("\n".join(dim(each) for each in notes if each))
    sys.stdout.flush()
    # Unlike one command, a server lives long enough to need its cycles collected.
    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()
    with suppress(KeyboardInterrupt):
        running.run(server, listener)
    say("\nStopped.")
