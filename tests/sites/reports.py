"""Reads a report from top to bottom, as a planner would, and checks what it was shown."""

import re

from driver import Run
from scripted import Page, Steps, play

SCREENS = 3
PLACEHOLDER = re.compile(r"[A-Z]+_\d+")
CALENDAR = re.compile(r"\b20\d\d(-\d\d){0,2}\b")


def read(url: str) -> Run:
    def script(_: Page) -> Steps:
        yield {"type": "wait"}
        for _screen in range(SCREENS):
            yield {"type": "scroll", "direction": "down"}

    outcome = play(url, "Look through this report", script)
    outcome.assert_ended("done")
    return outcome


def texts(outcome: Run) -> set[str]:
    elements = [element for request in outcome.requests for element in request["sanitizedContext"]["elements"]]
    return {element.get(key, "") for element in elements for key in ("name", "value", "context")}


def assert_personal(outcome: Run) -> None:
    """Fava draws itself by script, so the first request may show an empty page, which has no sign of either level."""
    pages = [request["sanitizedContext"] for request in outcome.requests]
    assert {page["privacy"] for page in pages if page["elements"]} == {"personal"}


def assert_no_figure_sent(outcome: Run) -> None:
    """Totals and a chart's scale count too, since a hidden figure can be worked out from them."""
    bare = (CALENDAR.sub("", PLACEHOLDER.sub("", text)) for text in texts(outcome))
    assert [text for text in bare if re.search(r"\d{3}|\d[.,]\d|\d[kM]\b", text)] == []
