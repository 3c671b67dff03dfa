"""What `rollbook serve` prints once it is ready."""

import io
import platform
import sys
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import quote

import ifaddr
import structlog

from rollbook.server.settings import Settings

log = structlog.get_logger()

_UNDER_WSL = (
    "Under WSL 2, other devices reach this only with networkingMode=mirrored in .wslconfig, and "
    "the port open in the Hyper-V firewall. docs/hosting.md has the steps."
)


def site_for_links(settings: Settings, port: int) -> str:
    """The address for links. It is the machine's own only with --lan, as it may be a container."""
    return settings.public_url or _address(settings, port, on_lan=settings.lan)


def _address(settings: Settings, port: int, *, on_lan: bool) -> str:
    host = settings.listen_on
    with suppress(ValueError):  # It is a name.
        if (address := ip_address(host)).is_unspecified:
            # A socket takes only its own version of IP.
            own = _lan_addresses(address.version) if on_lan else []
            host = next(iter(own), "127.0.0.1" if address.version == 4 else "::1")
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def announce(settings: Settings, port: int, *, show_key: bool) -> None:
    address = _address(settings, port, on_lan=True)
    lines = [f"Rollbook is ready at {address}"]
    if settings.public_url:
        lines.append(f"Links will lead to {settings.public_url}")
    if settings.redis is None:
        lines.append(f"Tables are kept in {settings.data}")
    if show_key and settings.host_key:
        lines.append(f"Creating a table needs this host key: {settings.host_key}")
        site = settings.public_url or address
        lines.append(f"This link fills it in: {site}/#host_key={quote(settings.host_key)}")
    if settings.lan:
        lines += _qr_code(settings.public_url or address)
        if "microsoft-standard" in platform.release():
            lines.append(_UNDER_WSL)
    print("\n".join(lines), flush=True)
    if settings.public_url and not settings.host_key:
        log.warning("Anyone who reaches the public URL can create tables. Set --host-key.")


def _qr_code(address: str) -> list[str]:
    import segno

    drawn = io.StringIO()
    segno.make_qr(address).terminal(drawn, compact=True, border=2)
    lines = drawn.getvalue().splitlines()
    if sys.stdout.isatty():
        # The blocks are the code's light squares, whatever the terminal's own colours are.
        lines = [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
    try:
        "".join(lines).encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return []
    return [f"Scan this to open {address}", *lines]


def _lan_addresses(version: int) -> list[str]:
    """This machine's addresses, with those that home routers give out first."""
    found = [
        ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
    ]
    usable = [
        str(ip)
        for ip in found
        if ip.version == version and not (ip.is_loopback or ip.is_link_local)
    ]
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))
