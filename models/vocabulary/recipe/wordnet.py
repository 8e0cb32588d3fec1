"""A reader of WordNet's database files."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
ENDINGS = {
    "n": [("s", ""), ("es", ""), ("ies", "y")],
    "v": [("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")],
}


@dataclass
class Synset:
    lemmas: list[str]
    links: list[tuple[str, str]]


class WordNet:
    """Synsets are keyed by part of speech and offset, as in "n14070360"."""

    def __init__(self, folder: Path) -> None:
        self.synsets: dict[str, Synset] = {}
        self.index: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for part, name in PARTS.items():
            for fields in _rows(folder / f"data.{name}"):
                end = 4 + 2 * int(fields[3], 16)
                lemmas = [re.sub(r"\(.*", "", lemma).replace("_", " ") for lemma in fields[4:end:2]]
                starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
                links = [(fields[i], fields[i + 2].replace("s", "a") + fields[i + 1]) for i in starts]
                self.synsets[part + fields[0]] = Synset(lemmas, links)
            for fields in _rows(folder / f"index.{name}"):
                self.index[part][re.sub("[_-]", " ", fields[0])] = [part + at for at in fields[-int(fields[2]) :]]

    def below(self, roots: str) -> set[str]:
        """The noun senses named, as in "symptom.1, drug.1", and all their hyponyms."""
        named = (root.strip().split(".") for root in roots.split(","))
        waiting = [self.index["n"][lemma][int(number) - 1] for lemma, number in named]
        found: set[str] = set()
        while waiting:
            if (key := waiting.pop()) not in found:
                found.add(key)
                waiting += [target for kind, target in self.synsets[key].links if kind == "~"]
        return found

    def adjectives(self, nouns: set[str]) -> set[str]:
        """The adjectives that pertain to these nouns or derive from them."""
        return {
            key
            for key, synset in self.synsets.items()
            if key[0] == "a" and any(kind in ("\\", "+") and target in nouns for kind, target in synset.links)
        }

    def lemmas(self, keys: Iterable[str]) -> set[str]:
        return {lemma for key in keys for lemma in self.synsets[key].lemmas}

    def senses(self, term: str) -> set[str]:
        return {key for entry in self._entries(term) for key in entry}

    def first_senses(self, term: str) -> set[str]:
        """The commonest sense in each part of speech."""
        return {entry[0] for entry in self._entries(term)}

    def _entries(self, term: str) -> list[list[str]]:
        """The senses of the term, or else of its stem, in each part of speech."""
        found = []
        for part, index in self.index.items():
            stems = [term.removesuffix(old) + new for old, new in ENDINGS.get(part, []) if term.endswith(old)]
            found += [index[stem] for stem in [term, *stems] if stem in index][:1]
        return found


def _rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("|")[0].split() for line in lines if not line.startswith(" ")]
