"""A language model's text, with people from anywhere written into it."""

import json
import re
from collections import Counter
from pathlib import Path
from random import choice, random, randrange

from example import UNSURE, Example, Piece
from templates import Writer

# What a language model leaves for the reader to fill in, and the slot that fills it.
BLANKS = {"company": "company", "email": "email", "phone": "phone", "address": "street", "date": "date", "name": "full"}
STREETS = {"Street", "Road", "Avenue", "Drive", "Lane", "Court", "Place", "Way", "Suite", "Main"}
UNITS = re.compile(r"\[[A-Z][\w' ]+\]|[A-Z][a-z]+(?: [A-Z][a-z]+)+\b|\w+|\W")


class Written:
    def __init__(self, work: Path, writer: Writer) -> None:
        self.writer = writer
        self.texts: dict[str, list[str]] = {
            kind: [text for text in map(json.loads, (work / f"{kind}.jsonl").read_bytes().splitlines()) if text]
            for kind in ("web", "documents")
        }
        self.given, self.family = set(writer.pools["common_first"]), set(writer.pools["raw_last"])
        sample = self.texts["web"][:40_000] + self.texts["documents"][:20_000]
        counts = Counter(word for text in sample for word in re.findall(r"[A-Za-z]+", text))
        # Words that are seldom written with a capital, and that are no one's name.
        self.ordinary = {
            word
            for word, count in counts.items()
            if word.islower() and count > 3 + counts[word.title()] and word.title() not in self.given
        }

    def excerpt(self, kind: str) -> Example:
        text = choice(self.texts[kind])
        parts = re.split(r"(?<=[.!?] )|(?<=\n)(?=\S)", text)
        start = randrange(len(parts))
        text = text if random() < 0.3 else "".join(parts[start : start + choice((1, 1, 2, 3))])
        return self.peopled(text, trust_capitals=kind == "documents")

    def peopled(self, text: str, *, trust_capitals: bool) -> Example:
        """Fills blanks, and swaps some plain English names for names from anywhere. The rest is the teacher's."""
        pieces: Example = []
        swap = random() < 0.5
        for unit in UNITS.findall(text):
            words = unit.split()
            blank = next((BLANKS[word] for word in BLANKS if word in unit.lower()), None) if unit[0] == "[" else None
            if blank and random() < 0.8:
                pieces += self.writer.slot(blank)
            elif swap and len(words) == 2 and words[0] in self.given and words[1] in self.family:
                pieces += self.writer.slot("full")
            elif swap and unit in self.given:
                pieces.append(Piece(self.writer.text("first") if random() < 0.5 else unit, UNSURE))
            elif unit in self.ordinary or (trust_capitals and self.is_heading(words)):
                pieces.append(Piece(unit))
            else:
                pieces.append(Piece(unit, UNSURE))
        return pieces

    def is_heading(self, words: list[str]) -> bool:
        return all(word.lower() in self.ordinary and word not in self.family and word not in STREETS for word in words)
