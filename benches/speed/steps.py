"""Times everything local in a step: from the planner's reply to its next request."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import Message
from pathlib import Path

import samples
import statements
from driver import Json, Response, run, serving
from processes import family, memory_mib

STAGES = ["execute", "capture", "vision", "sanitize", "gate"]
STEPS = 12

Move = Callable[[Json, int], Json]


def on(name: str, request: Json) -> str:
    return str(next(e["id"] for e in request["sanitizedContext"]["elements"] if e["name"] == name))


def typing(request: Json, n: int) -> Json:
    return {"type": "type", "targetId": on("Topic", request), "text": f"pension {n}"}


def following(request: Json, _n: int) -> Json:
    return {"type": "click", "targetId": on("Next record", request)}


def scrolling(_request: Json, _n: int) -> Json:
    return {"type": "scroll", "direction": "down"}


def summing(_request: Json, _n: int) -> Json:
    return {"type": "query", "sql": "select sum(c4) from t1 where c2 like '%pharmacy%'"}


@dataclass
class Timing:
    step_ms: list[float] = field(default_factory=list)
    memory_mib: list[float] = field(default_factory=list)
    request_kb: list[float] = field(default_factory=list)
    stages_ms: list[Json] = field(default_factory=list)
    first_request_ms: float = 0


def measure(
    path: str, move: Move, steps: int = STEPS, goal: str = "Look through this", binary: str | None = None
) -> Timing:
    timing, replied = Timing(), time.perf_counter()

    def plan(_path: str, _headers: Message, body: bytes) -> Response:
        nonlocal replied
        timing.step_ms.append(1000 * (time.perf_counter() - replied))
        timing.request_kb.append(len(body) / 1000)
        timing.memory_mib.append(memory_mib(family(os.getpid())[1]))
        n = len(timing.step_ms)
        action = move(json.loads(body), n) if n <= steps else {"type": "done", "answer": "Seen"}
        replied = time.perf_counter()
        return 200, [("Content-Type", "application/json")], json.dumps({"action": action}).encode()

    def site(path: str, _headers: Message, _body: bytes) -> Response:
        kind, body = samples.at(path)
        return 200, [("Content-Type", kind)], body

    with serving(site) as origin, serving(plan) as planner:
        outcome = run(
            origin + path, goal, "--server", planner, "--max-steps", str(steps + 1), binary=binary, limit_s=1800
        )
    outcome.assert_ended("done")
    done = [event for event in outcome.events if event["event"] == "step"]
    assert not any(event.get("problem") for event in done), done
    timing.stages_ms = [event["timingsMs"] for event in done][1:-1]
    timing.first_request_ms = timing.step_ms.pop(0)
    return timing


def report(name: str, timing: Timing) -> None:
    stages = (statistics.median(each.get(stage, 0) for each in timing.stages_ms or [{}]) for stage in STAGES)
    step, size = statistics.median(timing.step_ms), statistics.median(timing.request_kb)
    figures = [step, *stages, timing.first_request_ms, max(timing.memory_mib), size]
    print(f"{name:22}" + "".join(f"{figure:10.0f}" for figure in figures), flush=True)


Workloads = dict[str, tuple[str, Move, int]]
ORDINARY: Workloads = {
    "same page": ("/record/0", typing, STEPS),
    "new page": ("/record/0", following, STEPS),
    "a blog post": ("/post/32", scrolling, 6),
    "a mid-sized article": ("/post/90", scrolling, STEPS),
    "a dense statement": ("/statement/300", scrolling, 6),
}
GIANT: Workloads = {
    "400 paragraphs": ("/paragraphs/400", scrolling, STEPS),
    "1,000 rows": ("/rows/1000", scrolling, STEPS),
}


def by_stage() -> None:
    for name, workload in (ORDINARY | GIANT).items():
        report(name, measure(*workload))


def beside_playwright() -> None:
    peer = str(Path(__file__).with_name("playwright_peer.py"))
    for kind, workloads in (("Ordinary", ORDINARY), ("Giant", GIANT)):
        ratios = []
        for name, workload in workloads.items():
            ours, theirs = measure(*workload), measure(*workload, binary=peer)
            report(name, ours)
            report("  Playwright", theirs)
            ratios.append(statistics.median(theirs.step_ms) / statistics.median(ours.step_ms))
        mean = statistics.geometric_mean(ratios)
        print(f"{kind} pages: {min(ratios):.1f} to {max(ratios):.1f} times as fast, {mean:.2f} by the geometric mean")


def growth() -> None:
    for kind, count in [("paragraphs", 400), ("rows", 1000), ("images", 40), ("frames", 20)]:
        for size in (count, 10 * count):
            report(f"{size} {kind}", measure(f"/{kind}/{size}", scrolling, steps=6))
    for size in (50, 500):
        goal = "Look for " + ", ".join(samples.person(1000 + n)["Email"] for n in range(size))
        report(f"{size} known values", measure("/paragraphs/400", scrolling, steps=6, goal=goal))


def poppler_ms(file: bytes) -> float:
    began = time.perf_counter()
    for command in (["pdftotext", "-layout", "-", "-"], ["pdftoppm", "-r", "108", "-l", "1", "-png"]):
        subprocess.run(command, input=file, stdout=subprocess.DEVNULL, check=True)
    return 1000 * (time.perf_counter() - began)


def documents() -> None:
    page, pdf = measure("/statement/2000", scrolling), measure("/pdf/50", scrolling)
    report("scrolling a page", page)
    report("scrolling a PDF", pdf)
    ratio = statistics.median(pdf.step_ms) / statistics.median(page.step_ms)
    print(f"A look at the PDF costs {ratio:.2f} of one at the page")

    # A page of one screen pays for the program's start and for the detectors, as the PDF does.
    first = [[measure(path, scrolling, 0).first_request_ms for path in ("/pdf/50", "/statement/40")] for _ in range(7)]
    ready = statistics.median(pdf_ms - page_ms for pdf_ms, page_ms in first)
    peer = statistics.median(poppler_ms(statements.as_pdf(50)) for _ in range(7))
    print(f"50 pages are ready {ready:.0f} ms after a short page is: {ready / peer:.1f} times Poppler's {peer:.0f} ms")

    for count in (50, 5000):
        sizes = measure(f"/statement/{count}", summing, steps=1).request_kb
        print(f"A question about {count} rows takes requests of {', '.join(f'{size:.1f}' for size in sizes)} kB")


def endurance() -> None:
    timing = measure("/record/0", following, steps=500)
    report("500 new pages", timing)
    for start in range(0, 500, 100):
        step, memory = (statistics.median(each[start : start + 100]) for each in (timing.step_ms, timing.memory_mib))
        print(f"  steps {start + 1} to {start + 100}: {step:.0f} ms, {memory:.0f} MiB")


if __name__ == "__main__":
    part = {
        "steps": by_stage,
        "peer": beside_playwright,
        "growth": growth,
        "documents": documents,
        "endurance": endurance,
    }[sys.argv[1]]
    print(" " * 22 + "".join(f"{title:>10}" for title in ["step ms", *STAGES, "first ms", "MiB", "kB sent"]))
    part()
