"""`companion serve`."""

import errno
import gc
import io
import logging
import re
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
import segno
from waitress.server import create_server

from companion.cli.files import data_option
from companion.games.seats import TOKEN
from companion.store.database import DEFAULT_QUOTA, MB, Store
from companion.values import Refusal
from companion.web.addresses import Current
from companion.web.app import create_app
from companion.web.proxy import behind_proxy

CONNECTIONS = 500
"""Every phone holds some open, and Windows allows no more than 512."""


def _public_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    if not (
        found := re.fullmatch(r"(https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d+)?)/?", url.lower())
    ):
        raise click.BadParameter("give a scheme and a name with no path, as https://club.example")
    # Browsers leave out the usual port, and a form's Referer must match.
    return found[1].removesuffix(":443" if found[1].startswith("https") else ":80")


@click.command("serve")
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8030, show_default=True)
@data_option
@click.option(
    "--quota",
    type=click.IntRange(0),
    default=DEFAULT_QUOTA // MB,
    show_default=True,
    metavar="MB",
    help="Past this much storage, new games and uploads are refused.",
)
@click.option(
    "--public-url",
    callback=_public_url,
    metavar="URL",
    help="The address that players use when a proxy stands in front, as https://NAME.",
)
def command(host: str, port: int, data: Path, quota: int, public_url: str | None) -> None:
    """Run the web app for the phones on this network."""
    listener = _listen(host, port)
    port = listener.getsockname()[1]
    addresses = [public_url] if public_url else Current(host, port)
    try:
        app = create_app(Store(data, quota * MB), addresses)
    except Refusal as error:
        listener.close()
        raise click.ClickException(str(error)) from None
    # A hall of phones keeps a short queue all day, which is no news to the host.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    logging.getLogger("waitress").addFilter(_without_tokens)
    _allow_open_files(2 * CONNECTIONS)
    server = create_server(
        behind_proxy(app, public_url) if public_url else app,
        sockets=[listener],
        threads=8,
        connection_limit=CONNECTIONS,
        channel_timeout=30,
        cleanup_interval=5,
        max_request_body_size=64 * MB,
        # A larger reply waits in a temporary file, which a full disk has no room for.
        outbuf_overflow=64 * MB,
        ident="",
    )
    _favour_short_requests()
    _announce(addresses, "localhost" if host == "0.0.0.0" else host, port, data)
    with suppress(KeyboardInterrupt):
        server.run()


def _without_tokens(record: logging.LogRecord) -> bool:
    """Waitress names the path of a request that fails."""
    record.msg, record.args = re.sub(f"/{TOKEN}", "/TOKEN", record.getMessage()), ()
    return True


def _allow_open_files(count: int) -> None:
    """macOS starts with 256, which a hall of phones would use up."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, count), most))


def _favour_short_requests() -> None:
    # A full collection that walks the libraries stops every phone for a tenth of a second.
    gc.freeze()
    gc.set_threshold(20_000)
    # A write lets go of the interpreter at each statement, then waits this long behind a page.
    sys.setswitchinterval(0.001)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is already in use; choose another with --port."
        else:
            problem = f"Cannot listen on {host}, port {port} ({error.strerror})."
        raise click.ClickException(problem) from None


def _announce(addresses: Sequence[str], host: str, port: int, data: Path) -> None:
    here = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    click.echo(f"Tabletop Companion is running, with its games in {data}")
    click.echo(f"  On this computer:  {here}")
    for address in addresses:
        click.echo(f"  On a phone:        {address}")
    if not addresses:
        click.echo("  Phones cannot reach it: it is not listening on any network.")
    code = io.StringIO()
    segno.make([*addresses, here][0], micro=False).terminal(code, compact=True, border=2)
    for line in code.getvalue().splitlines():
        # The blocks are the code's light parts, so a light terminal would invert it.
        click.secho(line, fg="bright_white", bg="black")
    click.echo("Press Ctrl+C to stop. Every change is saved as it is made.")
