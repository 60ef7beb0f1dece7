"""Where the server listens, and the address by which players reach it."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

LOOPBACK = "127.0.0.1"
# The adapters of containers, virtual machines and tunnels. No phone at the table can reach those.
VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|vmware|tun|tap|wg|zt|tailscale|wsl", re.I)


def lan_address() -> str | None:
    """It reads this computer's own list of adapters, and contacts no host."""
    adapters = ifaddr.get_adapters()
    return likeliest((each.nice_name, own.ip) for each in adapters for own in each.ips if isinstance(own.ip, str))


def likeliest(adapters: Iterable[tuple[str, str]]) -> str | None:
    """Picks among the adapters' IPv4 addresses. It never picks one that the whole internet can reach."""
    ranked = [
        (bool(VIRTUAL.search(name)), not text.startswith("192.168."), not address.is_private, text)
        for name, text in adapters
        if not ((address := IPv4Address(text)).is_global or address.is_loopback or address.is_link_local)
    ]
    return min(ranked)[-1] if ranked else None


def base_address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"
