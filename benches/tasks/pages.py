"""Serves MiniWoB++ on loopback, and collects what its pages report."""

import json
import mimetypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import Message
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from driver import LIMIT_S, Json, Response, run, serving
from scripted import Page, Steps, playing

HERE = Path(__file__).resolve().parent
HTML = HERE.parents[1] / ".tools/tasks/package/miniwob/html"
AS_HTML = [("Content-Type", "text/html; charset=utf-8")]
# Shorter than the time that the program gives a planner to reply.
PATIENCE_S = 15


class Episode(NamedTuple):
    kind: str
    seed: int

    @property
    def path(self) -> str:
        return f"/miniwob/{self.kind}.html?seed={self.seed}"


def all_kinds() -> set[str]:
    return {page.stem for page in HTML.glob("miniwob/*.html")}


class Site:
    url: str

    def __init__(self) -> None:
        self.reports: dict[Episode, Json] = {}
        self.unvisited: Iterator[Episode] = iter([])
        self.toured = threading.Event()

    def goals(self, episodes: list[Episode]) -> dict[Episode, str]:
        """A goal exists only once its page has run, so a frame is first sent through all the episodes."""

        def wait() -> Steps:
            while not self.toured.wait(PATIENCE_S):
                yield {"type": "wait"}

        self.unvisited = iter(episodes)
        with playing(Page(), wait()) as server:
            outcome = run(f"{self.url}/tour", "Wait", "--server", server, limit_s=LIMIT_S + len(episodes))
        if not all(episode in self.reports for episode in episodes):
            raise SystemExit(f"The tasks' pages did not give their goals: {outcome.events[-1:]}")
        return {episode: self.reports.pop(episode)["goal"] for episode in episodes}

    def respond(self, target: str, _headers: Message, body: bytes) -> Response:
        address = urlsplit(target)
        file = (HTML / address.path.lstrip("/")).resolve()
        if address.path == "/tour":
            return 200, AS_HTML, b"<p>Collecting goals<iframe src=/next style=visibility:hidden></iframe>"
        if address.path == "/next":
            if episode := next(self.unvisited, None):
                return 302, [("Location", episode.path)], b""
            self.toured.set()
            return 200, AS_HTML, b""
        if not (file.is_relative_to(HTML.resolve()) and file.is_file()):
            return 404, [], b""
        if body:
            episode = Episode(file.stem, int(parse_qs(address.query)["seed"][0]))
            # The first reward stands, also if the agent loads the page again.
            self.reports[episode] = json.loads(body) | self.reports.get(episode, {})
            return 204, [], b""
        if file.suffix == ".html":
            return 200, AS_HTML, file.read_bytes() + b"<script>%s</script>" % (HERE / "episode.js").read_bytes()
        return 200, [("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")], file.read_bytes()


@contextmanager
def served() -> Iterator[Site]:
    site = Site()
    with serving(site.respond) as site.url:
        yield site
