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
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote

TOOLS = Path(__file__).resolve().parents[2] / ".tools/sites"
LIMIT_S = 240

Json = dict[str, Any]
Response = tuple[int, list[tuple[str, str]], bytes]


@contextlib.contextmanager
def serving(respond: Callable[[str, Message, bytes], Response]) -> Iterator[str]:
    """Yields the address of a loopback server. `respond(path, headers, body)` gives status, headers and body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = respond(self.path, self.headers, sent)
            self.send_response(status)
            for name, value in [*headers, ("Content-Length", str(len(body)))]:
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, format: str, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def started(command: list[str], port: int, log: Path, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a site's own server until the block ends."""
    with open(log, "w") as output, subprocess.Popen(command, stdout=output, stderr=output, **options) as server:
        try:
            deadline = time.monotonic() + LIMIT_S
            while not listens(port):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield server
        finally:
            server.kill()


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def environment(**settings: str) -> dict[str, str]:
    """None of the developer's keys, and an Ollama address at which nothing listens."""
    personal = ("OPENAI_", "GEMINI_", "ANTHROPIC_", "OLLAMA_", "COMPATIBLE_", "AGENT_AUTH_", "PRIVIS_SERVER")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(personal)}
    return kept | {"OLLAMA_BASE_URL": f"http://127.0.0.1:{free_port()}", "PRIVIS_MODEL": ""} | settings


@contextlib.contextmanager
def operator(folder: Path, **settings: str) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """The address of a running `privis serve`, and its process."""
    port = free_port()
    command = [os.environ["PRIVIS"], "serve", "--port", str(port)]
    with started(command, port, folder / "operator.log", cwd=folder, env=environment(**settings)) as server:
        yield f"http://127.0.0.1:{port}", server


@contextlib.contextmanager
def demo_form() -> Iterator[Json]:
    """The `url` and `goal` of the demonstration's first site."""
    with subprocess.Popen([os.environ["PRIVIS"], "demo", "--serve"], stdout=subprocess.PIPE) as portal:
        try:
            assert portal.stdout
            yield json.loads(portal.stdout.readline())
        finally:
            portal.kill()


def signed_in(cookies: dict[str, str], url: str) -> contextlib.AbstractContextManager[str]:
    """A doorway that hands the browser a session and sends it on, since the agent types no password.

    Cookies belong to a host, whatever its port.
    """
    headers = [("Location", url), *(("Set-Cookie", f"{name}={value}; Path=/") for name, value in cookies.items())]
    return serving(lambda *_: (302, headers, b""))


@dataclass
class Run:
    requests: list[Json] = field(default_factory=list)
    events: list[Json] = field(default_factory=list)

    @property
    def result(self) -> Json:
        return self.events[-1]

    @property
    def approvals(self) -> list[str]:
        return [event["reason"] for event in self.events if event["event"] == "approval" and event["kind"] == "action"]

    def assert_ended(self, status: str) -> None:
        assert self.result["status"] == status, "\n".join(map(json.dumps, self.events))

    def assert_never_sent(self, *values: str) -> None:
        assert self.requests
        for request in self.requests:
            text = unquote(json.dumps({**request, "screenshot": None}, ensure_ascii=False))
            for value in values:
                leak = re.search(rf".{{0,80}}{re.escape(value)}.{{0,40}}", text, re.IGNORECASE)
                assert not leak, f"{value} was sent: {leak[0]}"


def run(
    url: str,
    goal: str,
    *options: str,
    approve: bool = True,
    env: dict[str, str] | None = None,
    binary: str | None = None,
    limit_s: float = LIMIT_S,
) -> Run:
    """`approve` is the user's answer whenever an action needs approval. The binary is $PRIVIS unless one is given."""
    outcome = Run()
    with tempfile.TemporaryDirectory() as home:
        receipts = Path(home, "receipts")
        command = [binary or os.environ["PRIVIS"], "run", "--json", "--url", url, "--goal", goal, "--mode", "trusted"]
        with subprocess.Popen(
            [*command, "--receipts", receipts, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
            env={**os.environ, "PRIVIS_HOME": home, **(env or {})},
        ) as privis:
            assert privis.stdin and privis.stdout
            watchdog = threading.Timer(limit_s, privis.kill)
            watchdog.daemon = True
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
