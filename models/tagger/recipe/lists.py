"""The word lists and templates in `lists/`: a `[heading]`, then entries split by line or by ` | `."""

import re
from functools import cache
from pathlib import Path

Pools = dict[str, list[str]]


def literal(text: str) -> str:
    """Every entry is a template, so text from elsewhere needs its marks escaped."""
    return re.sub(r"[\\<>/{]", r"\\\g<0>", text)


@cache
def lists() -> Pools:
    found: Pools = {}
    for path in sorted((Path(__file__).parent / "lists").glob("*.txt")):
        entries: list[str] = []
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("[") and line.endswith("]") and line[1:-1].isidentifier():
                entries = found.setdefault(line[1:-1], [])
            elif line:
                entries += line.replace(r"\n", "\n").split(" | ")
    return found
