"""Where the server listens, and how a phone in the hall finds it."""

import contextlib
import errno
import socket
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr
from django.core.management import CommandError

# Routers and hotspots hand out the first two; containers and VPNs tend to take the third.
LIKELIEST_FIRST = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
#: Open files that are not streams: other requests, the database, and Python's own.
OTHER_FILES = 200


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Choose one from 1024 to 65535.")
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Carrom may be running already; "
                "if not, choose another port with --port."
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def make_room(streams: int) -> int:
    """Each stream is an open file. Ask the system for enough, and return how many streams fit."""
    if sys.platform == "win32":
        return streams
    import resource

    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if usual == resource.RLIM_INFINITY:
        return streams
    wanted = max(usual, 2 * streams + OTHER_FILES)  # a page also has a connection for requests
    with contextlib.suppress(OSError, ValueError):  # macOS has a ceiling that it does not report
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    return max(0, min(streams, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - OTHER_FILES))


def own_addresses() -> list[str]:
    """Read from the adapters, since a hall's network may have no route to anywhere else."""
    adapters = ifaddr.get_adapters()
    return [ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]


def reachable(addresses: Iterable[str]) -> list[str]:
    """The addresses that another device could use, with the likeliest first."""
    others = [ip for ip in map(IPv4Address, addresses) if not ip.is_loopback]
    others.sort(key=lambda ip: ([ip not in net for net in LIKELIEST_FIRST], ip.is_link_local))
    return [str(ip) for ip in others]
