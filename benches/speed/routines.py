"""Times a routine's steps beside the same steps in a Playwright script, and watches its memory over 500 rows."""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from email.message import Message
from itertools import pairwise
from pathlib import Path

import samples
from driver import Response, serving
from playwright.sync_api import sync_playwright
from processes import memory_mib

LABELS = ["Name", "Email", "Mobile", "PAN"]
ROWS = 500
PEER_ROWS = 100
FORM = "<h1>New member</h1><form method=post action=/sent>{}<p><button>Submit</button></form>".format(
    "".join(f"<p><label>{label} <input name={label}></label>" for label in LABELS)
)
STEPS = [{"do": "fill", "text": f"{{{label}}}", "target": {"role": "textbox", "label": label}} for label in LABELS]
SUBMIT = {"do": "click", "target": {"role": "button", "label": "Submit"}, "sends": True, "expects": "Thank you"}


def replay(origin: str, folder: Path) -> tuple[dict[str, float], list[float]]:
    """The median time of each kind of step, and the memory after each row."""
    variables = [{"name": label, "category": "PRIVATE"} for label in LABELS]
    routine = {"name": "enrol", "address": origin, "variables": variables, "steps": [*STEPS, SUBMIT]}
    (folder / "enrol.json").write_text(json.dumps({"version": 1, "routine": routine}))
    rows = [LABELS, *([samples.person(n)[label] for label in LABELS] for n in range(ROWS))]
    (folder / "rows.csv").write_text("\n".join("\t".join(row) for row in rows))
    env = os.environ | {"PRIVIS_HOME": str(folder / "home"), "PRIVIS_PASSPHRASE": "only for the benchmark"}
    command = [os.environ["PRIVIS"], "routine"]
    subprocess.run([*command, "import", folder / "enrol.json"], env=env, check=True, stdout=subprocess.DEVNULL)
    command += ["run", "enrol", "--rows", str(folder / "rows.csv"), "--json", "--model", "offline"]
    times: dict[str, list[float]] = {"type": [], "click": [], "row": []}
    memory, ends = [], []
    with subprocess.Popen(
        command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as privis:
        assert privis.stdin and privis.stdout
        privis.stdin.write("y\n")
        for event in map(json.loads, privis.stdout):
            if event["event"] == "step":
                times[event["action"]["type"]].append(event["timingsMs"]["execute"])
            elif event["event"] == "row":
                ends.append(time.perf_counter())
                memory += [memory_mib(privis.pid)] if event["n"] % 25 == 0 and event["n"] < ROWS else []
    assert privis.returncode == 0
    times["row"] = [1000 * (later - earlier) for earlier, later in pairwise(ends)]
    return {kind: statistics.median(each) for kind, each in times.items()}, memory


def script(origin: str) -> dict[str, float]:
    times: dict[str, list[float]] = {"type": [], "click": [], "row": []}

    def note(kind: str, began: float) -> None:
        times[kind].append(1000 * (time.perf_counter() - began))

    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[offline])
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        for person in map(samples.person, range(PEER_ROWS)):
            opened = time.perf_counter()
            page.goto(origin)
            for label in LABELS:
                began = time.perf_counter()
                page.get_by_label(label).fill(person[label])
                note("type", began)
            began = time.perf_counter()
            page.get_by_role("button", name="Submit").click()
            page.get_by_text("Thank you").wait_for()
            note("click", began)
            note("row", opened)
    return {kind: statistics.median(each) for kind, each in times.items()}


if __name__ == "__main__":
    received: set[bytes] = set()

    def site(path: str, _headers: Message, body: bytes) -> Response:
        received.add(body)
        page = "<h1>Thank you</h1>" if path == "/sent" else FORM
        return 200, [("Content-Type", "text/html")], f"<!doctype html>{page}".encode()

    with serving(site) as address, tempfile.TemporaryDirectory() as home:
        ours, mib = replay(address, Path(home))
        assert len(received - {b""}) == ROWS
        theirs = script(address)
    for key, name in [("type", "Filling a field"), ("click", "Submitting"), ("row", "A whole row")]:
        print(f"{name:16} PRIVIS {ours[key]:5.0f} ms   Playwright {theirs[key]:5.0f} ms")
    print("MiB after each 25 rows:", *(f"{each:.0f}" for each in mib))
