"""Runs the binary once, as a user would, and keeps what it sent."""

import contextlib
import json
import os
import re
import socket
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

TOOLS = Path(os.environ["SITE_TOOLS"])
LIMIT_S = 240


@contextlib.contextmanager
def serving(respond):
    """Yields the address of a loopback server. `respond(path, headers, body)` gives status, headers and body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = respond(self.path, self.headers, sent)
            self.send_response(status)
            for name, value in [*headers, ("Content-Length", str(len(body)))]:
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def started(command, port, log, **options):
    """Runs a site's own server until the block ends."""
    with open(log, "w") as output, subprocess.Popen(command, stdout=output, stderr=output, **options) as server:
        try:
            deadline = time.monotonic() + LIMIT_S
            while not listens(port):
                assert server.poll() is None and time.monotonic() < deadline, Path(log).read_text()
                time.sleep(0.1)
            yield
        finally:
            server.kill()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def signed_in(cookies, url):
    """A doorway that hands the browser a session and sends it on, since the agent types no password.

    Cookies belong to a host, whatever its port.
    """
    headers = [("Location", url), *(("Set-Cookie", f"{name}={value}; Path=/") for name, value in cookies.items())]
    return serving(lambda *_: (302, headers, b""))


@dataclass
class Run:
    requests: list = field(default_factory=list)
    events: list = field(default_factory=list)

    @property
    def result(self):
        return self.events[-1]

    @property
    def approvals(self):
        return [event["reason"] for event in self.events if event["event"] == "approval" and event["kind"] == "action"]

    def assert_ended(self, status):
        assert self.result["status"] == status, "\n".join(map(json.dumps, self.events))

    def assert_never_sent(self, *values):
        assert self.requests
        for request in self.requests:
            text = unquote(json.dumps({**request, "screenshot": None}, ensure_ascii=False))
            for value in values:
                leak = re.search(rf".{{0,80}}{re.escape(value)}.{{0,40}}", text, re.IGNORECASE)
                assert not leak, f"{value} was sent: {leak[0]}"


def run(url, goal, *options, approve=True, env=None):
    """`approve` is the user's answer whenever an action needs approval."""
    outcome = Run()
    with tempfile.TemporaryDirectory() as home:
        receipts = Path(home, "receipts")
        command = [os.environ["PRIVIS"], "run", "--json", "--url", url, "--goal", goal, "--mode", "trusted"]
        with subprocess.Popen(
            [*command, "--receipts", receipts, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
            env={**os.environ, "PRIVIS_HOME": home, **(env or {})},
        ) as privis:
            watchdog = threading.Timer(LIMIT_S, privis.kill)
            watchdog.start()
            for line in privis.stdout:
                event = json.loads(line)
                outcome.events.append(event)
                if event["event"] in ("approval", "input"):
                    privis.stdin.write("y\n" if approve or event.get("kind") == "send" else "n\n")
            watchdog.cancel()
        files = sorted(receipts.glob("*.json"), key=lambda file: int(file.stem))
        outcome.requests = [json.loads(file.read_text()) for file in files]
    return outcome
