"""`rollbook serve`: starts the store and the gateway, and stops them in good order."""

import asyncio
import gc
import ipaddress
import secrets
from contextlib import suppress
from pathlib import Path

import structlog
from websockets.asyncio.server import serve as listen

from rollbook.server.gateway.http import HttpRoutes
from rollbook.server.gateway.listener import Gateway
from rollbook.server.hosting.banner import announce, site_for_links
from rollbook.server.hosting.signals import stop_on_signals
from rollbook.server.hosting.standard_streams import protect_standard_streams
from rollbook.server.limits.cpu import meter_threads
from rollbook.server.server_log import configure_logs
from rollbook.server.settings import Settings
from rollbook.server.startup import CannotStart
from rollbook.server.store.durability import risks
from rollbook.server.store.opening import open_store
from rollbook.server.tables.manager import TableManager
from rollbook.server.transport.sockets import Socket

log = structlog.get_logger()

OPEN_FILES = 65_536


def serve(settings: Settings, web: Path) -> None:
    protect_standard_streams()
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
    meter_threads()
    _allow_many_sockets()

    async with open_store(settings) as store:
        for risk in await risks(store):
            log.warning(risk)
        manager = TableManager(store, settings)
        gateway = Gateway(manager)
        try:
            server = await listen(
                gateway.handle_connection,
                settings.listen_on,
                settings.port,
                process_request=HttpRoutes(store, web, settings.public_url).route,
                compression=None,
                ping_interval=settings.ping_seconds,
                ping_timeout=None,
                max_size=settings.max_frame_bytes,
                create_connection=Socket,
                server_header=None,
            )
        except OSError as error:
            where = f"{settings.listen_on} port {settings.port}"
            raise CannotStart(f"Cannot listen on {where}: {error.strerror}. Try --port") from None
        collect_less()
        port = server.sockets[0].getsockname()[1]
        async with manager.running(site_for_links(settings, port)):
            announce(settings, port, show_key=make_key)
            await stopping.wait()
            log.info("stopping")
            server.close(close_connections=False)
            await gateway.drain(settings.drain_seconds)


def collect_less() -> None:
    gc.freeze()  # All that was imported lives for ever.
    # At the usual 700, the objects of the commands in hand would set off one collection after
    # another, though they are freed without any. Full collections come about as often as usual.
    gc.set_threshold(10_000, 2, 2)


def _allow_many_sockets() -> None:
    """Raise the limit on open files. It is often 1,024, which one table's spectators can fill."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
