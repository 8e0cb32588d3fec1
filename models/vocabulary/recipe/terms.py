"""The form of a term, and the model-written lists."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

MAX_WORDS = 3
WRITTEN = Path(__file__).parent / "written"


def normalise(text: str) -> str:
    """Lower case, NFKC, split at punctuation. The vowel signs and viramas of Indian scripts stay in their words."""
    text = unicodedata.normalize("NFKC", text).lower()
    return " ".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split())


def forms(texts: Iterable[str]) -> set[str]:
    """The texts that are short enough, as terms. A possessive gives "crohn s", "crohns" and "crohn"."""
    found = {normalise(re.sub(r"'s\b", ending, text)) for text in texts for ending in (" s", "s", "")}
    return {term for term in found if 1 <= len(term.split()) <= MAX_WORDS}


def written(name: str) -> set[str]:
    """The entries of a file in written/, which commas and line ends separate."""
    lines = (WRITTEN / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return forms(entry for line in lines if not line.startswith("#") for entry in line.split(","))
