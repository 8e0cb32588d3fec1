"""Runs the binary on one task, as a user who approves everything and types nothing, and keeps the record."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import threading
from pathlib import Path

from driver import Json

LIMIT_S = 900


def attempt(task: Json, model: str, record: Path) -> None:
    home = record / "home"
    home.mkdir(parents=True)
    settings = {"PRIVIS_HOME": str(home), "XDG_DOWNLOAD_DIR": str(record)}
    if "profile" in task:
        shutil.copy(task["profile"], home / "profile.json")
        settings["PRIVIS_PASSPHRASE"] = task["passphrase"]
    command = [os.environ["PRIVIS"], "run", "--json", "--mode", "trusted", "--model", model]
    command += ["--url", task["url"], "--goal", task["goal"], "--receipts", str(record / "receipts")]
    with (
        open(record / "events", "w") as events,
        open(record / "stderr", "w") as log,
        subprocess.Popen(
            ["xvfb-run", "-a", "-s", "-screen 0 1440x1000x24", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            bufsize=1,
            env=os.environ | settings,
            start_new_session=True,
        ) as privis,
    ):
        assert privis.stdin and privis.stdout
        watchdog = threading.Timer(LIMIT_S, end, [privis.pid])
        watchdog.start()
        try:
            for line in privis.stdout:
                events.write(line)
                if reply := {"approval": "y\n", "input": "\n"}.get(json.loads(line)["event"]):
                    privis.stdin.write(reply)
        finally:
            watchdog.cancel()
            end(privis.pid)
    if not (record / "events").read_text():
        raise SystemExit(f"PRIVIS did not start.\n{(record / 'stderr').read_text()}")


def end(group: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(group, signal.SIGTERM)
