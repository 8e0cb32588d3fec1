#!/usr/bin/env python3
"""The fastest peer: Playwright on Chromium, which hides nothing. It takes the options of `privis run` that the
benchmark uses, and sends the page as Playwright's own MCP server shows it to a model."""

import argparse
import base64
import json
import re
import shutil
from urllib.request import urlopen

from driver import Json
from playwright.sync_api import Page, sync_playwright

NAMED_ELEMENT = re.compile(r'"(?P<name>[^"\n]*)"[^\n]*?\[ref=(?P<id>\w+)\]')


def request_for(page: Page) -> bytes:
    outline = page.aria_snapshot(mode="ai")
    context = {"outline": outline, "elements": [found.groupdict() for found in NAMED_ELEMENT.finditer(outline)]}
    picture = base64.b64encode(page.screenshot()).decode()
    return json.dumps({"sanitizedContext": context, "screenshot": picture}).encode()


def next_action(server: str, page: Page) -> Json:
    with urlopen(f"{server}/plan", request_for(page)) as reply:
        return json.load(reply)["action"]


def carry_out(action: Json, page: Page) -> None:
    if action["type"] == "scroll":
        page.evaluate("scrollBy(0, 0.8 * innerHeight)")
    elif action["type"] == "type":
        page.locator(f"aria-ref={action['targetId']}").fill(action["text"])
    else:
        page.locator(f"aria-ref={action['targetId']}").click()


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--url")
    parser.add_argument("--server")
    options, _ = parser.parse_known_args()
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[offline])
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(options.url)
        while (action := next_action(options.server, page))["type"] != "done":
            carry_out(action, page)
    print(json.dumps({"event": "result", "status": "done"}))


if __name__ == "__main__":
    main()
