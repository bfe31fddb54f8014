"""Opens the port, and works out the addresses to print."""

import errno
import ipaddress
import os
import re
import socket
import sys
from contextlib import suppress

import ifaddr
from django.core.management.base import CommandError

# Containers, virtual machines and VPNs: a phone on the Wi-Fi can't reach these.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d{3}|veth|virbr|vmnet|vbox|u?tun|wg|zt)|virtual|vmware|tailscale|wireguard|tap-windows|vpn",
    re.IGNORECASE,
)
# Set aside for documentation, so no computer has it and only the default route leads there.
_NOWHERE = ("192.0.2.1", 9)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"{port} is not a port. Choose one up to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from error
        if isinstance(error, PermissionError):
            raise CommandError(f"The system keeps port {port} for itself. Choose another with --port.") from error
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise CommandError(f"Can't listen on {host}:{port} ({reason}).") from error


def url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest to be the table's Wi-Fi first."""
    found, usual = [], _default_route_address()
    for adapter in ifaddr.get_adapters():
        for address in [ipaddress.ip_address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)]:
            if not (address.is_loopback or address.is_link_local):
                virtual, text = bool(_VIRTUAL.search(adapter.nice_name)), str(address)
                found.append((virtual, not address.is_private, text != usual, not text.startswith("192.168."), text))
    return [entry[-1] for entry in sorted(found)]


def _default_route_address() -> str:
    """Connecting a datagram socket sends nothing. It only has the system choose the address that it would send from."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return ""


def allow_many_connections() -> None:
    """Raises the limit on open files. Each stream is one, and the usual allowance is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(65536, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
