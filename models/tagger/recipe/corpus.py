"""Draws training examples: public text, templates, and a language model's text with people written into it."""

import re
from collections import Counter
from pathlib import Path
from random import choice, choices, randint, random, randrange

import gold
from example import UNSURE, Example, Piece
from pools import LANGUAGES, collected
from templates import Writer

# What a language model leaves for the reader to fill in, and the slot that fills it.
BLANKS = {"company": "company", "email": "email", "phone": "phone", "address": "street", "date": "date", "name": "full"}
MISREADINGS = {"l": "1", "I": "l", "O": "0", "m": "rn", "S": "5", "e": "c", "i": "l", "n": "h", "a": "o"}
STREETS = {"Street", "Road", "Avenue", "Drive", "Lane", "Court", "Place", "Way", "Suite", "Main"}
UNITS = re.compile(r"\[[A-Z][\w' ]+\]|[A-Z][a-z]+(?: [A-Z][a-z]+)+\b|\w+|\W")


class Corpus:
    def __init__(self, data: Path, web: list[str], documents: list[str]) -> None:
        self.gold = {name: gold.split(data, name)[0] for name in gold.SETS}
        self.named = {
            name: [example for example in examples if any(piece.tag == "NAME" for piece in example)]
            for name, examples in self.gold.items()
        }
        self.written = {"web": web, "documents": documents}
        pools = collected(self.gold)
        self.given, self.family = set(pools["common_first"]), set(pools["raw_last"])
        texts = web[:40_000] + documents[:20_000]
        counts = Counter(word for text in texts for word in re.findall(r"[A-Za-z]+", text))
        # Words that are seldom written with a capital, and that are no one's name.
        self.ordinary = {
            word
            for word, count in counts.items()
            if word.islower() and count > 3 + counts[word.title()] and word.title() not in self.given
        }
        pools["word"] = sorted(word for word in self.ordinary if 3 < len(word) < 10)
        pools["plain_phrase"] = sorted(self.phrases()) + pools["word"] * 5
        self.writer = Writer(pools)

    def phrases(self) -> set[str]:
        """Runs of ordinary words between the small ones, which read like headings and labels."""
        return {
            run
            for text in self.written["documents"][:20_000]
            for run in re.findall(r"\b[a-z]{4,}(?: [a-z]{4,}){1,2}\b", text.lower())
            if self.ordinary.issuperset(run.split())
        }

    def draw(self, shares: dict[str, float]) -> Example:
        self.writer.language = "en"
        example: Example = getattr(self, choices(list(shares), list(shares.values()))[0])()
        return [self.misread(piece) for piece in example] if random() < 0.02 else example

    def misread(self, piece: Piece) -> Piece:
        letters = (MISREADINGS.get(letter, letter) if random() < 0.08 else letter for letter in piece.text)
        return Piece("".join(letters), piece.tag)

    def public(self) -> Example:
        name = choices(gold.SETS, (9, 8, 1.5, 1.5, 1))[0]
        example = choice(self.named[name] if random() < 0.3 else self.gold[name])
        if random() < 0.45:
            self.writer.language = "en" if name == "wnut17" else name.removeprefix("ilner-")[:2].replace("od", "or")
            example = [self.renamed(piece) if piece.tag == "NAME" else piece for piece in example]
        if random() < 0.5:
            # The sets put a space before punctuation; pages do not.
            example = [
                piece
                for piece, following in zip(example, [*example[1:], Piece("")], strict=True)
                if piece.text != " " or following.text not in ",.!?:;)'।\u06d4"
            ]
        return example

    def renamed(self, piece: Piece) -> Piece:
        name = self.writer.text("full" if " " in piece.text else choice(("first", "first", "last")))
        return Piece(name.lower() if piece.text.islower() else name, "NAME")

    def fragment(self) -> Example:
        if random() < 0.04:
            return self.writer.slot(choice(("first", "last")))
        return choice((self.writer.sentence, self.writer.slot))(choice(("personal_fragment", "harmless_fragment")))

    def prose(self) -> Example:
        pieces: Example = []
        for _ in range(choice((1, 1, 1, 2, 3))):
            kind = choices(("personal_sentence", "harmless_sentence"), (7, 3))[0]
            pieces += [*self.writer.sentence(kind), Piece(choice("    \n"))]
        if random() < 0.3 and pieces[-2].text.endswith("."):
            pieces[-2] = Piece(pieces[-2].text[:-1], pieces[-2].tag)
        return pieces

    def record(self) -> Example:
        return self.writer.table() if random() < 0.12 else self.writer.record()

    def comment(self) -> Example:
        return self.writer.sentence("comment")

    def paper(self) -> Example:
        """A formal document, most of which is harmless."""
        pieces: Example = []
        for _ in range(choice((1, 2, 4, 6))):
            kind = choices(("paper_heading", "paper_harmless", "paper_personal", "record"), (3, 5, 5, 1))[0]
            pieces += self.writer.record() if kind == "record" else self.writer.sentence(kind)
            pieces.append(Piece("\n" if kind == "paper_heading" else choice((" ", " ", "\n", "\n- "))))
        return pieces

    def european(self) -> Example:
        return self.writer.slot(choice(("european_sentence", "european_message")))

    def indian(self) -> Example:
        language = self.writer.language = "hi" if random() < 0.35 else choice(LANGUAGES)
        kinds = [f"{language}_{kind}" for kind in ("personal", "personal", "personal", "harmless", "message")]
        kind = choice([*kinds, "full", "address", "place", "words"])
        if kind == "words":
            words = [piece for piece in choice(self.gold["ilner-hindi"]) if piece.text != " "]
            start = randrange(len(words))
            return [part for piece in words[start : start + randint(1, 4)] for part in (piece, Piece(" "))]
        return self.writer.slot(kind if kind in (*self.writer.pools, "full", "address", "place") else "full")

    def web(self) -> Example:
        return self.peopled(self.excerpt("web"), trust_capitals=False)

    def document(self) -> Example:
        pieces = self.peopled(self.excerpt("documents"), trust_capitals=True)
        ends = [0] + [
            at + 2 for at, piece in enumerate(pieces[:-1]) if piece.text in ".\n" and pieces[at + 1].text in " \n"
        ]
        for at in sorted(choices(ends, k=choice((0, 1, 1, 2))), reverse=True):
            pieces[at:at] = [*choice((self.prose, self.prose, self.writer.record))(), Piece(choice(" \n"))]
        return pieces

    def excerpt(self, name: str) -> str:
        text = choice(self.written[name])
        parts = re.split(r"(?<=[.!?] )|(?<=\n)(?=\S)", text)
        start = randrange(len(parts))
        return text if random() < 0.3 else "".join(parts[start : start + choice((1, 1, 2, 3))])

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
