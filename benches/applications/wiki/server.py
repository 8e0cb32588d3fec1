"""DokuWiki, as a housing society's wiki."""

import contextlib
import hashlib
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import user
from servers import doorway, php
from visitor import Visitor

ROOT = "/usr/share/dokuwiki"
PAGES = Path(__file__).with_name("pages")
LOGIN, PASSWORD = "nkulkarni", "fictional"
FOLDERS = ["attic", "cache", "index", "locks", "log", "media", "media_attic", "media_meta", "meta", "tmp"]
SETTINGS = """<?php
$conf['title'] = 'Amaltas Residency';
$conf['savedir'] = __DIR__;
$conf['useacl'] = 1;
$conf['license'] = '';
$conf['dnslookups'] = 0;
"""


def sign_in(site: str) -> Visitor:
    visitor = Visitor(site + "/doku.php?do=login")
    visitor.submit("#dw__login", {"u": LOGIN, "p": PASSWORD})
    return visitor


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    shutil.copytree(PAGES, folder / "pages")
    for name in FOLDERS:
        (folder / name).mkdir()
    (folder / "local.php").write_text(SETTINGS)
    (folder / "plugins.local.php").write_text("<?php $plugins['testing'] = 0;")
    (folder / "acl.auth.php").write_text("* @ALL 0\n* @user 8\n")
    hashed = hashlib.sha1(PASSWORD.encode()).hexdigest()
    (folder / "users.auth.php").write_text(f"{LOGIN}:{hashed}:{user.NAME}:{user.EMAIL}:user\n")
    # Debian's settings are in /etc unless this is defined first.
    (folder / "first.php").write_text("<?php define('DOKU_CONF', __DIR__ . '/');")
    options = ["-d", f"auto_prepend_file={folder}/first.php", "-d", f"session.save_path={folder}/tmp"]
    # Outside a web server it warns of a missing host for each page.
    subprocess.run(["php", *options, "-d", "log_errors=0", f"{ROOT}/bin/indexer.php", "--quiet"], check=True)
    with php(ROOT, folder / "php.log", *options) as site, doorway(site, sign_in) as address:
        yield address
