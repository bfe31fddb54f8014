"""Opens the port, and works out the addresses to print."""

import errno
import ipaddress
import os
import socket
import sys
from contextlib import suppress

import ifaddr
from django.core.management.base import CommandError

# Containers, virtual machines and VPNs: a phone on the Wi-Fi can't reach these.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v", "tun", "utun", "wg")


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"{port} is not a port. Choose one up to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from error
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise CommandError(f"Can't listen on {host}:{port} ({reason}).") from error


def url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest to be the table's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in [ipaddress.ip_address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)]:
            if not (address.is_loopback or address.is_link_local):
                virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                found.append((virtual, not address.is_private, not str(address).startswith("192.168."), str(address)))
    return [entry[-1] for entry in sorted(found)]


def allow_many_connections() -> None:
    """Raises the limit on open files. Each stream is one, and the usual allowance is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(65536, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
