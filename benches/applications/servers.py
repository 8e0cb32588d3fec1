"""Starts the applications' servers, and signs visitors in to them."""

import contextlib
import os
import signal
from collections.abc import Callable, Iterator
from email.message import Message
from pathlib import Path

from driver import Response, free_port, serving, started
from visitor import Visitor


@contextlib.contextmanager
def running(command: list[str], port: int, log: Path, **settings: str) -> Iterator[str]:
    """Yields the server's address. Its workers end with it."""
    with started(command, port, log, env=os.environ | settings, start_new_session=True) as server:
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def php(root: str, log: Path, *options: str, **settings: str) -> contextlib.AbstractContextManager[str]:
    port = free_port()
    command = ["php", *options, "-S", f"127.0.0.1:{port}", "-t", root]
    return running(command, port, log, PHP_CLI_SERVER_WORKERS="4", **settings)


def doorway(site: str, sign_in: Callable[[str], Visitor]) -> contextlib.AbstractContextManager[str]:
    """Hands each visitor a new session, and sends them on to the same path of the site.

    Cookies belong to a host, whatever its port.
    """

    def admit(path: str, _headers: Message, _body: bytes) -> Response:
        cookies = [("Set-Cookie", f"{cookie.name}={cookie.value}; Path=/") for cookie in sign_in(site).session.cookies]
        return 302, [("Location", site + path), *cookies], b""

    return serving(admit)
