"""A labelled page, and what a request shows of it. `fixtures/everyday/README.md` gives the format and the method."""

import html
import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby

MARK = re.compile(r"⟦(?P<kind>[A-Z]+)\|(?P<personal>[^⟧]*)⟧|⟪(?P<harmless>[^⟫]*)⟫")
NOT_TEXT = re.compile(r"<(style|script)\b.*?</\1>|<[^>]*>", re.DOTALL)
STAND_IN = re.compile(r"[A-Z]{2,}_\d+(\.[a-z]+\d?)?|\[SECRET\]")
GAP = " 0gap0 "
SHORTEST_PIECE = 4


def spaced(text: str) -> str:
    """The text's words in lower case, with a space on both sides of each. A number loses its separators."""
    text = re.sub(r"(\d)[,.](?=\d)", r"\1", unicodedata.normalize("NFKC", html.unescape(text)).casefold())
    runs = groupby(text, lambda letter: unicodedata.category(letter).startswith(("L", "M", "N")))
    return " " + "".join("".join(run) + " " for is_word, run in runs if is_word)


@dataclass
class LabelledPage:
    source: str

    def served(self) -> bytes:
        return MARK.sub(lambda mark: mark["personal"] or mark["harmless"], self.source).encode()

    def personal(self) -> set[tuple[str, str]]:
        return {(mark["kind"], mark["personal"]) for mark in MARK.finditer(self.source) if mark["kind"]}

    def harmless(self) -> set[str]:
        return {mark["harmless"] for mark in MARK.finditer(self.source) if mark["harmless"]}

    def leaked(self, sent: list[str]) -> set[tuple[str, str]]:
        shown = as_shown(sent)
        others = spaced(NOT_TEXT.sub(" ", MARK.sub(lambda mark: mark["harmless"] or GAP, self.source)))
        return {
            (kind, value)
            for kind, value in self.personal()
            if any(piece in shown and piece not in others for piece in telling_pieces(kind, value))
        }

    def withheld(self, sent: list[str]) -> set[str]:
        shown = as_shown(sent)
        return {text for text in self.harmless() if spaced(text) not in shown}


def as_shown(sent: list[str]) -> str:
    return spaced(STAND_IN.sub(GAP, " ".join(sent)))


def telling_pieces(kind: str, value: str) -> list[str]:
    """The whole value and its longer words. A mail provider, a mask and the unit of a figure tell nothing."""
    user, at, _ = value.partition("@")
    if at and user:
        return [spaced(user)]
    words = [word for word in spaced(value).split() if len(word) >= SHORTEST_PIECE and word.strip("x")]
    if kind in ("BIRTH", "ID", "MONEY") and re.search(r"\d", value):
        words = [word for word in words if re.search(r"\d", word)]
    return [spaced(value), *map(spaced, words)]
