"""An IMAP server for one Maildir, which needs no privilege."""

import contextlib
import grp
import os
import pwd
import tempfile
from collections.abc import Iterator
from pathlib import Path
from string import Template

from driver import free_port
from servers import running

PROGRAMS = Path(__file__).resolve().parents[3] / ".tools/applications/imap/usr/lib/dovecot"
PASSWORD = "fictional"


@contextlib.contextmanager
def imap(maildir: Path) -> Iterator[int]:
    """Yields its port."""
    # Dovecot refuses to read mail as root.
    owner = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
    for path in [maildir, *maildir.rglob("*")]:
        os.chown(path, owner.pw_uid, owner.pw_gid)
    port, settings = free_port(), maildir.with_name("dovecot.conf")
    # Apart from the state, since the path of a socket must be short.
    with tempfile.TemporaryDirectory() as sockets:
        os.chmod(sockets, 0o755)
        values = {"port": port, "sockets": sockets, "maildir": maildir, "programs": PROGRAMS, "password": PASSWORD}
        values |= {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
        settings.write_text(Template(Path(__file__).with_name("dovecot.conf").read_text()).substitute(values))
        with running(["/usr/sbin/dovecot", "-F", "-c", str(settings)], port, maildir.with_name("dovecot.log")):
            yield port
