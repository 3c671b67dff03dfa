"""`rollbook serve`: starts the store and the gateway, and stops them in good order."""

import asyncio
import io
import ipaddress
import secrets
import sys
from pathlib import Path
from urllib.parse import quote

import ifaddr
import structlog
from websockets.asyncio.server import serve as listen

from rollbook.server.client import Socket
from rollbook.server.gateway import Gateway
from rollbook.server.hall import Hall
from rollbook.server.logs import configure_logs
from rollbook.server.settings import Settings
from rollbook.server.signals import stop_on_signals
from rollbook.server.site import Site
from rollbook.server.startup import CannotStart
from rollbook.server.store.durability import risks
from rollbook.server.store.opening import open_store

log = structlog.get_logger()


def serve(settings: Settings, web: Path) -> None:
    configure_logs()
    try:
        from uvloop import run
    except ImportError:
        asyncio.run(_serve(settings, web))
    else:
        run(_serve(settings, web))


async def _serve(settings: Settings, web: Path) -> None:
    make_key = settings.host_key is None and not _loopback(settings.listen_on)
    if make_key:
        settings = settings.model_copy(update={"host_key": secrets.token_urlsafe(16)})
    stopping = stop_on_signals()

    async with open_store(settings) as store:
        for risk in await risks(store):
            log.warning(risk)
        hall = Hall(store, settings)
        gateway = Gateway(hall)
        try:
            server = await listen(
                gateway.converse,
                settings.listen_on,
                settings.port,
                process_request=Site(store, web, settings.public_url).route,
                compression=None,
                max_size=settings.max_frame_bytes,
                create_connection=Socket,
                max_queue=4,
                server_header=None,
            )
        except OSError as error:
            where = f"{settings.listen_on} port {settings.port}"
            raise CannotStart(f"Cannot listen on {where}: {error.strerror}. Try --port") from None
        _announce(settings, server.sockets[0].getsockname()[1], show_key=make_key)
        await hall.keep_up(stopping)

        log.info("stopping")
        server.close(close_connections=False)
        gateway.send_everyone_away()
        # A browser's spare connection sends no request, and would be waited for.
        await asyncio.wait([asyncio.create_task(server.wait_closed())], timeout=3)


def _announce(settings: Settings, port: int, *, show_key: bool) -> None:
    host = settings.listen_on
    if host in ("0.0.0.0", "::"):
        host = next(iter(_lan_addresses()), "127.0.0.1")
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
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


def _loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with those that home routers give out first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))
