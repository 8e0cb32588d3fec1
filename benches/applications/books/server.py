"""Fava, which has no sign-in."""

import sys
from contextlib import AbstractContextManager
from pathlib import Path

from driver import free_port
from servers import running

from . import ledger

FILE = "household.beancount"


def serve(folder: Path) -> AbstractContextManager[str]:
    (folder / FILE).write_text(ledger.text())
    port = free_port()
    command = [str(Path(sys.executable).with_name("fava")), "--host", "127.0.0.1", "--port", str(port)]
    return running([*command, str(folder / FILE)], port, folder / "server.log")
