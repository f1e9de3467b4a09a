"""Where the server listens, and how the phones at the table find it."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=1024)
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "can't be opened"
        raise SystemExit(f"Port {port} {cause}. Pick another with --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This machine's addresses, likeliest first: home routers' ranges come before Docker's."""
    found = [IPv4Address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4]
    reachable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(
        reachable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."))
    )
