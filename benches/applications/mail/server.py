"""Roundcube, before Dovecot and an SMTP server that only keeps what it gets."""

import contextlib
import mailbox
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import user
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Mailbox
from driver import free_port
from servers import doorway, php
from visitor import Visitor

from .dovecot import PASSWORD, imap
from .inbox import LETTERS


def seed(folder: Path) -> None:
    inbox = mailbox.Maildir(folder / "Maildir")
    for name in ("Drafts", "Sent", "Junk", "Trash", "Bills", "Travel"):
        inbox.add_folder(name)
    (folder / "Maildir/subscriptions").write_text("\n".join([*inbox.list_folders(), ""]))
    for letter in sorted(LETTERS, key=lambda letter: letter.sent):
        # Named by its time, from which Dovecot takes the order of arrival.
        (folder / f"Maildir/cur/{letter.time.timestamp():.0f}.seed:2,S").write_bytes(bytes(letter.message()))

    shutil.copy(Path(__file__).with_name("config.inc.php"), folder)
    for name in ("defaults.inc.php", "mimetypes.php"):
        shutil.copy(f"/etc/roundcube/{name}", folder)
    with contextlib.closing(sqlite3.connect(folder / "roundcube.db")) as database, database:
        database.executescript(Path("/usr/share/roundcube/SQL/sqlite.initial.sql").read_text())
        database.execute("insert into users (user_id, username, mail_host) values (1, ?, '127.0.0.1')", [user.EMAIL])
        identity = "insert into identities (user_id, standard, name, email) values (1, 1, ?, ?)"
        database.execute(identity, [user.NAME, user.EMAIL])


def sign_in(site: str) -> Visitor:
    visitor = Visitor(site)
    visitor.submit("#login-form", {"_user": user.EMAIL, "_pass": PASSWORD})
    return visitor


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    seed(folder)
    with contextlib.ExitStack() as stack:
        smtp = Controller(Mailbox(folder / "sent"), "127.0.0.1", free_port(), server_hostname="mail.example")
        smtp.start()
        stack.callback(smtp.stop)
        ports = {"IMAP_PORT": str(stack.enter_context(imap(folder / "Maildir"))), "SMTP_PORT": str(smtp.port)}
        roundcube = php("/var/lib/roundcube/public_html", folder / "php.log", ROUNDCUBE_CONFIG_DIR=str(folder), **ports)
        yield stack.enter_context(doorway(stack.enter_context(roundcube), sign_in))
