"""An Oscar shop on Django's development server."""

import os
import subprocess
import sys
from contextlib import AbstractContextManager
from pathlib import Path

from driver import free_port
from servers import running


def serve(folder: Path) -> AbstractContextManager[str]:
    settings = {"DJANGO_SETTINGS_MODULE": "shop.settings", "SHOP_FOLDER": str(folder)}
    subprocess.run([sys.executable, "-m", "shop.seed"], env=os.environ | settings, check=True)
    port = free_port()
    command = [sys.executable, "-m", "django", "runserver", "--noreload", f"127.0.0.1:{port}"]
    return running(command, port, folder / "server.log", **settings)
