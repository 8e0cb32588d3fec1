"""A language model's text with its model-made labels, and with people from anywhere written into it."""

import json
import re
import string
from collections import Counter, defaultdict
from pathlib import Path
from random import choice, randint, random, randrange

from example import UNSURE, Example, Piece
from lists import Pools, literal
from templates import Writer

KINDS = ("web", "documents")
# What a language model leaves for the reader to fill in, and the slot that fills it.
BLANKS = {"company": "company", "email": "email", "phone": "phone", "address": "street", "date": "date", "name": "full"}
BLANK = re.compile(r"\[[A-Z][\w' ]+\]")
WORD = re.compile(r"(\S*[\d@_]\S*|[^\W\d]+)")
LINK = re.compile(r"(?<!\S)\S*(?:@|://)\S*")
BREAK = re.compile(r"(?<=\w\w\w[.!?] )|(?<=\n)(?=\S)")
# The labelling model knows no addresses, and takes their parts for places and firms.
AFTER_HOUSE_NUMBER = re.compile(r"\d\w* [A-Z][\w\s.,#]*$|\d\w*,? $")

Span = tuple[int, int, str]


class Written:
    def __init__(self, work: Path, writer: Writer) -> None:
        self.writer = writer
        self.texts: dict[str, list[tuple[str, list[Span]]]] = {
            kind: list(map(json.loads, (work / f"{kind}.jsonl").read_bytes().splitlines())) for kind in KINDS
        }
        pools = writer.pools
        self.names = set(pools["common_name"])
        lists = (pools[f"{region}_{part}"] for region in ("english", "indian", "world") for part in ("first", "last"))
        self.any_names = {name.lower() for names in lists for name in names} | set(string.ascii_lowercase)
        self.things = {*pools["product"], *pools["software"], *pools["firm"]}
        sample = [text for texts in self.texts.values() for text, _ in texts[:: 1 + len(texts) // 50_000]]
        counts = Counter(word for text in sample for word in re.findall(r"[A-Za-z]+", text))
        traits = re.findall(r"\w+", " ".join(pools["condition"] + pools["belief"] + pools["faith"] + pools["group"]))
        self.traits = {word.lower() for word in traits if len(word) > 2}
        # Words that are seldom written with a capital.
        self.ordinary = {word for word, count in counts.items() if word.islower() and count > 2 + counts[word.title()]}
        pools["word"] += sorted(word for word in self.ordinary - self.names if 3 < len(word) < 10)
        self.harvest(pools)

    def harvest(self, pools: Pools) -> None:
        """Whatever has one tag in several contexts can be shown with that tag in none."""
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for texts in self.texts.values():
            for text, spans in texts:
                for start, end, tag in spans:
                    seen[text[start:end]][tag] += 1
        for name, tags in seen.items():
            tag, count = tags.most_common(1)[0]
            is_steady = count >= max(2, 0.8 * tags.total()) and re.fullmatch(r"[A-Z][\w .'&-]+\w", name)
            if is_steady and tag != UNSURE and self.judged(name, tag) == tag:
                pools[f"found_{tag.lower()}"].append(literal(name))

    def judged(self, name: str, tag: str) -> str:
        """The labelling model's tag, unless our lists cast doubt on it."""
        words = name.lower().split()
        if name in self.things:
            return "THING"
        if tag == "NAME":
            return UNSURE if self.ordinary.issuperset(words) and self.names.isdisjoint(words) else tag
        return UNSURE if self.any_names.issuperset(words) or not self.traits.isdisjoint(words) else tag

    def excerpt(self, kind: str) -> Example:
        text, spans = choice(self.texts[kind])
        cuts = [0, *(cut.start() for cut in BREAK.finditer(text)), len(text)]
        first = randrange(len(cuts) - 1)
        last = min(first + choice((1, 1, 1, 2, 3)), len(cuts) - 1)
        at, stop = (0, len(text)) if random() < 0.15 else (cuts[first], cuts[last])
        blanks = [(*blank.span(), "") for blank in BLANK.finditer(text)]
        if "@" in text or "://" in text:
            links = [link.span() for link in LINK.finditer(text)]
            spans = [span for span in spans if not any(span[0] < end and start < span[1] for start, end in links)]
        pieces: Example = []
        for start, end, tag in sorted([*blanks, *map(tuple, spans)]):
            if start < stop and end > at and (start >= at or not pieces):
                in_address = tag != "NAME" and AFTER_HOUSE_NUMBER.search(text[max(0, start - 50) : start])
                pieces += self.plain(text[at:start])
                pieces += self.named(text[start:end], UNSURE if tag and in_address else tag)
                at = end
        return pieces + self.plain(text[at:stop])

    def cutting(self) -> Example:
        """A few harmless words on their own, as a heading or a label would show them."""
        text, spans = choice(self.texts[choice(KINDS)])
        for start, end, _ in spans:
            text = f"{text[:start]}{'.' * (end - start)}{text[end:]}"
        runs = re.findall(r"\b[a-z]{4,}(?: [a-z]{3,})*\b", text)
        words = choice(runs).split() if runs else []
        start = randrange(len(words) or 1)
        words = words[start : start + randint(1, 3)]
        if not words or self.names.issuperset(words):
            return self.writer.slot("ui")
        return [Piece(choice((str.title, str.title, str.capitalize))(" ".join(words)))]

    def named(self, name: str, tag: str) -> Example:
        if not tag:
            slot = next((slot for word, slot in BLANKS.items() if word in name.lower()), None)
            return self.writer.slot(slot) if slot and random() < 0.8 else [Piece(name)]
        tag, lot = self.judged(name, tag), random()
        if tag == "NAME" and lot < 0.5:
            return self.writer.slot("full" if " " in name else choice(("first", "first", "last")))
        if tag == "PLACE" and lot < 0.25:
            return self.writer.slot(choice(("place", "place", "place", "address", "street")))
        if tag == "THING" and lot < 0.15:
            return self.writer.slot(choice(("company", "thing")))
        return [Piece(name, tag)]

    def plain(self, text: str) -> Example:
        """Numbers, handles, traits and names in lower case are beyond the labelling model."""
        pieces: Example = []
        run = ""
        for at, part in enumerate(WORD.split(text)):
            lower = part.lower()
            is_known = lower in self.ordinary or (part.istitle() and part.isalpha() and lower not in self.names)
            if at % 2 and (lower in self.traits or not is_known):
                pieces += Piece(run), Piece(part, UNSURE)
                run = ""
            else:
                run += part
        return [*pieces, Piece(run)]
