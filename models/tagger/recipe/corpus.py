"""Draws training examples: public text and templates."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import choice, choices, randint, random, randrange

import gold
from example import Example, Piece
from lists import lists
from scripts import BLOCKS, EUROPEAN, FOREIGN, INDIAN, OTHER_LATIN, UNREAD, respelled, romanised
from templates import Writer

MISREADINGS = {"l": "1", "I": "l", "O": "0", "m": "rn", "S": "5", "e": "c", "i": "l", "n": "h", "a": "o"}
# How often each language's interface strings are drawn.
INTERFACES = {
    **dict.fromkeys((*INDIAN, *EUROPEAN, "ru"), 1.0),
    **dict.fromkeys((*OTHER_LATIN, "el", "ar"), 0.25),
    **dict.fromkeys(UNREAD, 0.05),
    "en": 2.0,
}


@cache
def in_latin_letters(text: str) -> str:
    return " ".join(romanised(word) or word.replace("।", ".") for word in text.split(" "))


class Corpus:
    """Each kind of example has a method."""

    def __init__(self, data: Path, work: Path) -> None:
        self.gold = {name: gold.split(data, name)[0] for name in gold.SETS}
        self.named = {
            name: [example for example in examples if any(piece.tag == "NAME" for piece in example)]
            for name, examples in self.gold.items()
        }
        self.writer = Writer(lists() | json.loads((work / "pools.json").read_bytes()))

    def draw(self, shares: Mapping[str, float]) -> Example:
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

    def transcribed(self) -> Example:
        """Hindi in another script, or in Latin letters as people type it."""
        example = choice(choice((self.named, self.gold))["ilner-hindi"])
        if random() < 0.5:
            language = choice(list(BLOCKS))
            return [Piece(respelled(text, language), tag) for text, tag in example]
        return [
            Piece(in_latin_letters(text).lower() if tag == "O" else in_latin_letters(text), tag)
            for text, tag in example
        ]

    def renamed(self, piece: Piece) -> Piece:
        name = self.writer.text("full" if " " in piece.text else choice(("first", "first", "last")))
        return Piece(name.lower() if piece.text.islower() else name, "NAME")

    def fragment(self) -> Example:
        if random() < 0.08:
            return self.writer.slot(choice(("first", "last")))
        return choice((self.writer.sentence, self.writer.slot))(choice(("personal_fragment", "harmless_fragment")))

    def entry(self) -> Example:
        return (self.writer.sentence if random() < 0.85 else self.writer.slot)("entry")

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
        if random() < 0.25:
            self.writer.language = language = choice(("ru", *FOREIGN))
            return self.writer.slot(choice(("full", f"{language}_personal")))
        return self.writer.slot("european_sentence")

    def indian(self) -> Example:
        language = self.writer.language = "hi" if random() < 0.25 else choice(INDIAN)
        kinds = [f"{language}_{kind}" for kind in ("personal", "personal", "personal", "harmless")]
        kind = choice([*kinds, "full", "full", "name", "address", "place", "words"])
        if kind == "words":
            words = [piece for piece in choice(self.gold[choice(gold.SETS[1:])]) if piece.text != " "]
            start = randrange(len(words))
            return [part for piece in words[start : start + randint(1, 4)] for part in (piece, Piece(" "))]
        return self.writer.slot(kind)

    def interface(self) -> Example:
        """A string of real software, a few words of one, or one with a name in it."""
        language = choices(list(INTERFACES), list(INTERFACES.values()))[0]
        self.writer.language = language if language in (*INDIAN, *FOREIGN) else "en"
        lot = random()
        if lot < 0.15:
            return self.writer.slot(f"{language}_blanked")
        words = self.writer.text(f"{language}_message").split(" ")
        at = randrange(len(words))
        if lot < 0.3:
            before, after = (" ".join(part) for part in (words[:at], words[at:]))
            return [Piece(before and f"{before} "), *self.writer.slot(choice(("full", "name"))), Piece(f" {after}")]
        text = " ".join(words[at : at + randint(1, 3)] if lot < 0.7 else words)
        value = self.writer.expand("<:/> <{number}/{number}/{price}/{date}/{small}>") if lot < 0.36 else []
        return [Piece(text[:1].upper() + text[1:]), *value]

    def reference(self) -> Example:
        """Prose that no template shaped, alone or around a sentence about someone."""
        parts = [self.writer.sentence(choice(("definition", "manual", "usage"))) for _ in range(choice((1, 1, 2, 3)))]
        if random() < 0.4:
            parts.insert(randint(0, len(parts)), self.prose())
        return [piece for part in parts for piece in (*part, Piece(choice("  \n")))]

    def cutting(self) -> Example:
        """A few harmless words on their own, as a heading or a label would show them."""
        runs = re.findall(r"\b[a-z]{4,}(?: [a-z]{3,})*\b", self.writer.text(choice(("definition", "manual", "usage"))))
        words = choice(runs).split() if runs else []
        start = randrange(len(words) or 1)
        words = words[start : start + randint(1, 3)]
        if self.writer.common_names.issuperset(words):
            return self.writer.slot("ui")
        return [Piece(choice((str.title, str.title, str.capitalize))(" ".join(words)))]
