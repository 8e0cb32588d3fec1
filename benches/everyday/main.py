"""Scores what `privis inspect` would send of the labelled pages in fixtures/everyday."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from driver import Json, serving
from labels import LabelledPage

PAGES = Path(__file__).resolve().parents[2] / "fixtures/everyday"
DATE = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d|\d[- ](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE)


def inspect(path: Path, out: Path) -> Json:
    body = LabelledPage(path.read_text()).served()
    with serving(lambda *_: (200, [("Content-Type", "text/html; charset=utf-8")], body)) as url:
        command = [os.environ["PRIVIS"], "inspect", url, "--out", str(out / path.stem)]
        settings = {**os.environ, "PRIVIS_HOME": str(out / path.stem / "home")}
        subprocess.run(command, env=settings, stdout=subprocess.DEVNULL, check=True)
    return json.loads((out / path.stem / "request.json").read_text())


def texts(request: Json) -> list[str]:
    page = request["sanitizedContext"]
    found = [page["title"], *(entry["label"] for entry in request["legend"].values())]
    found += (element["name"] for element in page["elements"])
    for element in page["elements"]:
        found += [element.get("value", ""), element.get("context", ""), *element.get("options", [])]
    return found


def sort_of(harmless: str) -> str:
    return "figures" if re.search(r"\d", harmless) and not DATE.search(harmless) else "wording"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["development", "held-out"])
    parser.add_argument("--only", default="", help="a pattern for the pages' names")
    parser.add_argument("--hidden", type=float, default=0, help="the share of personal values that must be hidden")
    parser.add_argument("--kept", type=float, default=0, help="the share of wording that must be sent")
    parser.add_argument("--out", type=Path, help="keep each page's request, picture and decisions here")
    options = parser.parse_args()
    paths = [path for path in sorted((PAGES / options.set).glob("*.html")) if re.search(options.only, path.stem)]
    if not paths:
        parser.error(f"no page's name matches {options.only}")

    seen, missed, levels, clean = Counter[str](), Counter[str](), Counter[str](), 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        requests = pool.map(lambda path: inspect(path, options.out or Path(scratch)), paths)
        for path, request in zip(paths, requests, strict=True):
            page, level = LabelledPage(path.read_text()), request["sanitizedContext"]["privacy"]
            leaked, withheld = page.leaked(texts(request)), page.withheld(texts(request))
            seen.update([*(kind for kind, _ in page.personal()), *map(sort_of, page.harmless())])
            missed.update([*(kind for kind, _ in leaked), *map(sort_of, withheld)])
            levels[f"{'personal' if page.personal() else 'public'} pages read as {level}"] += 1
            clean += not leaked
            print(f"{path.stem} ({level}): sent {sorted(leaked)}; withheld {sorted(withheld)}", flush=True)

    print(", ".join(f"{name} {count - missed[name]}/{count}" for name, count in sorted(seen.items())))
    print(", ".join(f"{count} {name}" for name, count in sorted(levels.items())))
    kept, figures = (1 - missed.pop(sort, 0) / seen.pop(sort, 1) for sort in ("wording", "figures"))
    hidden = 1 - missed.total() / max(1, seen.total())
    print(f"Hidden {hidden:.3f} of {seen.total()}, wording kept {kept:.3f}, figures kept {figures:.3f}.")
    print(f"{clean} of {len(paths)} pages leak nothing.")
    return int(hidden < options.hidden or kept < options.kept)


if __name__ == "__main__":
    sys.exit(main())
