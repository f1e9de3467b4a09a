"""Where the server listens, and how the phones at the table find it."""

import contextlib
import errno
import socket
import sys
from ipaddress import IPv4Address, ip_address

import ifaddr

if sys.platform != "win32":
    import resource

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
CONNECTIONS = 10_000

_TUNING = {
    "TCP_NODELAY": 1,
    # Or the system would keep megabytes for each viewer who has stopped reading.
    "TCP_NOTSENT_LOWAT": 64 * 1024,
    # In milliseconds. A download that has stalled would otherwise keep one of our few threads.
    "TCP_USER_TIMEOUT": 60_000,
}
"""Each connection takes these from the listener. Not every system has them all."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise SystemExit(f"{host} isn't one of this machine's addresses.") from error
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "can't be opened"
        raise SystemExit(f"Port {port} {cause}. Pick another with --port.") from error
    for name, value in _TUNING.items():
        with contextlib.suppress(AttributeError, OSError):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return listener


def allow_many_connections() -> None:
    """Each is an open file, and the usual allowance of those runs out at a few hundred viewers."""
    if sys.platform != "win32":
        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = CONNECTIONS if most == resource.RLIM_INFINITY else min(CONNECTIONS, most)
        if 0 < usual < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def address_of(listener: socket.socket) -> str:
    """Where a browser on this machine finds it."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else LOOPBACK
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_addresses() -> list[str]:
    """This machine's addresses, likeliest first: home routers' ranges come before Docker's."""
    found = [IPv4Address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4]
    reachable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(
        reachable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."))
    )
