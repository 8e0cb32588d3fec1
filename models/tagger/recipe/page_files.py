"""Reads the model-written pages.

`# title` starts a person's own page and `# public: title` a public one. `w | a | b` is wording, `Label = a | b` is
data under a label and `= a | b` is data with none. `⟦TAG|value⟧` marks what is personal.
"""

import re
from pathlib import Path

from example import EMPLOYER, TAGS, UNSURE, Example, Piece, Role, Sample, text_of

PAGES = Path(__file__).parent / "pages"
MARK = re.compile(r"⟦(\w+)\|([^⟦⟧]*)⟧")
BAR = re.compile(r" \| (?![^⟦]*⟧)")


def marked(text: str) -> Example:
    parts = MARK.split(text.strip())
    pieces = [Piece(parts[0])]
    for tag, value, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        pieces += Piece(value, tag if tag in (*TAGS, EMPLOYER) else UNSURE), Piece(after)
    return [piece for piece in pieces if piece.text]


def line_samples(line: str, *, public: bool) -> list[Sample]:
    if line.startswith("w |"):
        role, label, items = Role.WORDING, "", line[3:]
    else:
        role, (label, _, items) = Role.DATA, line.partition("= ")
    examples = [example for example in map(marked, BAR.split(items)) if not re.search("[⟦⟧]|^$", text_of(example))]
    return [Sample(example, Role.PLAIN if public else role, text_of(marked(label))) for example in examples]


def samples(path: Path) -> list[Sample]:
    found: list[Sample] = []
    public = False
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            public = line.startswith("# public")
        else:
            found += line_samples(line, public=public)
    return found


def training() -> list[Sample]:
    return [sample for path in sorted(PAGES.glob("*.txt")) for sample in samples(path)]
