"""The public labelled text: WNUT 2017 and IL-NER, one token and tag a line."""

import gzip
import re
from itertools import groupby
from pathlib import Path

from example import UNSURE, Example, Piece

SETS = ("wnut17", "ilner-hindi", "ilner-urdu", "ilner-odia", "ilner-telugu")
KINDS = {
    "person": "NAME",
    "NEP": "NAME",
    "location": "PLACE",
    "NEL": "PLACE",
    **dict.fromkeys(("corporation", "group", "product", "creative-work", "NEO", "NEAR"), "THING"),
}


def sentences(path: Path) -> list[Example]:
    found = []
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for filled, lines in groupby(file, key=lambda line: "\t" in line.strip()):
            if filled:
                found.append(sentence([line.strip().split("\t") for line in lines]))
    return found


def sentence(rows: list[list[str]]) -> Example:
    """Each name is one piece, so that another can take its place."""
    pieces: Example = []
    for word, *_, label in rows:
        tag = KINDS.get(label.partition("-")[2], "O")
        # The sets leave handles unlabelled, and we hide them.
        if re.match(r"@\w", word):
            tag = UNSURE
        if pieces and pieces[-2].tag == tag != "O" and not label.startswith("B"):
            pieces[-2] = Piece(f"{pieces[-2].text} {word}", tag)
        else:
            pieces += Piece(word, tag), Piece(" ")
    return pieces[:-1]


def split(folder: Path, name: str) -> tuple[list[Example], list[Example]]:
    """Training and development sentences. WNUT trains on tweets alone, so half of its comments join them."""
    train, dev = (sentences(folder / f"{name}-{part}.conll.gz") for part in ("train", "dev"))
    return (train + dev[::2] * 2, dev[1::2]) if name == "wnut17" else (train, dev)
