"""What `rollbook serve` prints once it is ready."""

import io
import sys
from urllib.parse import quote

import ifaddr
import structlog

from rollbook.server.settings import Settings

log = structlog.get_logger()


def site_for_links(settings: Settings, port: int) -> str:
    """The address for links. It is the machine's own only with --lan, as it may be a container."""
    return settings.public_url or _address(settings, port, on_lan=settings.lan)


def _address(settings: Settings, port: int, *, on_lan: bool) -> str:
    host = settings.listen_on
    if host in ("0.0.0.0", "::"):
        host = next(iter(_lan_addresses() if on_lan else ()), "127.0.0.1")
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


def _lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with those that home routers give out first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))
