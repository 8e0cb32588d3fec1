"""Writes the lists that correct the tagger on rare words: ordinary words, people's names and public names."""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import gold
import page_files
from example import Piece, text_of
from lists import Pools, lists
from pools import census
from scripts import BLOCKS

LEAST_USES = 2
# A word in such wide use is ordinary though a few people bear it as a surname.
WIDE_USE = 15
SHORTEST_NAME = 4
# SCOWL's sizes: the words that everyone uses, and those of an ordinary dictionary.
COMMON, LISTED = 20, 50
LATIN_WORD = re.compile(r"(?<![\w-])[a-z]{3,}(?![\w-])")
NATIVE_WORD = re.compile(r"(?<!\S)[\u0621-\u06d3\u0900-\u0963\u0970-\u0d7f]{2,}(?![^\s.,:।])")
TITLE_POOLS = ("chain", "firm", "brand", "software", "festival")
PLACE_POOLS = ("indian_city", "indian_state", "indian_town")


def words_of(entries: Iterable[str]) -> set[str]:
    return set(" ".join(entries).lower().replace("-", " ").split())


def names_in(pools: Pools, regions: Iterable[str]) -> set[str]:
    return words_of(name for region in regions for part in ("first", "last") for name in pools[f"{region}_{part}"])


def english_uses(pools: Pools) -> Counter[str]:
    # A definition begins with its own term, which may be as rare as a name.
    texts = [text.partition(" - >")[2] for text in pools["definition"]] + pools["usage"] + pools["manual"]
    return Counter(LATIN_WORD.findall(" ".join(texts + pools["en_message"])))


def native_uses(pools: Pools, pieces: list[Piece]) -> Counter[str]:
    """In interface strings, and in the words of the public sets that bear no label."""
    texts = [text for language in (*BLOCKS, "ur") for text in pools[f"{language}_message"]]
    uses = Counter(NATIVE_WORD.findall(" ".join(texts + [piece.text for piece in pieces if piece.tag == "O"])))
    named = words_of(piece.text for piece in pieces if piece.tag == "NAME")
    return Counter({word: count for word, count in uses.items() if word not in named})


def dictionary(data: Path, size: int) -> set[str]:
    paths = (
        path
        for kind in ("english", "british", "american")
        for path in data.glob(f"usr/share/dict/scowl/{kind}-words.*")
    )
    words = (word for path in paths if int(path.suffix[1:]) <= size for word in path.read_text("latin-1").split())
    return {word for word in words if re.fullmatch("[a-z]{3,}", word)}


def page_words() -> set[str]:
    """The harmless words of the written pages. One in Latin letters must occur in lower case, as no name would."""
    pieces = [piece for sample in page_files.training() for piece in sample.example]
    text = " ".join(piece.text for piece in pieces if piece.tag == "O")
    named = words_of(piece.text for piece in pieces if piece.tag == "NAME")
    return {*LATIN_WORD.findall(text), *NATIVE_WORD.findall(text)} - named


def well_known() -> set[str]:
    return {
        text_of(sample.example).lower() for sample in page_files.samples(page_files.PAGES / "brands-and-schemes.txt")
    }


def native_places(pieces: list[Piece]) -> set[str]:
    """Words that the public sets label as a place more often than they find them in a name."""
    places = Counter(piece.text for piece in pieces if piece.tag == "PLACE" and NATIVE_WORD.fullmatch(piece.text))
    named = Counter(word for piece in pieces if piece.tag == "NAME" for word in piece.text.split())
    return {word for word, count in places.items() if count > 2 * named[word]}


def ordinary_words(pools: Pools, uses: Counter[str], data: Path) -> set[str]:
    listed = [name for kind in ("first:female", "first:male", "last") for name in census(kind, 100_000)]
    listed += [name for pool, entries in pools.items() if pool.endswith(("_first", "_last")) for name in entries]
    names = words_of(listed)
    likely_names = set(pools["common_name"]) | names_in(pools, ("indian",))
    used = {word for word, count in uses.items() if count >= LEAST_USES} - names
    used |= {word for word, count in uses.items() if count >= WIDE_USE and word.isascii()} - likely_names
    plurals = {f"{term}s" for term in used.intersection(pools["term"]) if len(term) > 5 and term[-1] not in "sy"}
    return (
        used | ((plurals | dictionary(data, LISTED) | page_words()) - names) | (dictionary(data, COMMON) - likely_names)
    )


def surname_words(pools: Pools, ordinary: set[str], data: Path) -> set[str]:
    """English words that `ordinary_words` leaves out because they are surnames too."""
    given = [name for kind in ("first:female", "first:male") for name in census(kind, 100_000)]
    given += [name for pool, entries in pools.items() if pool.endswith("_first") for name in entries]
    return dictionary(data, LISTED) - ordinary - words_of(given)


def personal_names(pools: Pools, uses: Counter[str]) -> set[str]:
    """Those that are no word, and no place."""
    names = names_in(pools, ("indian", *BLOCKS)) | set(pools["common_name"]) | words_of(pools["nickname"])
    others = {term for term in pools["term"] if term.islower()} | words_of(lists()["hindi_word"]) | set(uses)
    others |= {
        name.lower() for pool in (*TITLE_POOLS, *PLACE_POOLS, "raw_town", "raw_landmark") for name in pools[pool]
    }
    is_word = re.compile(rf"[a-z]+|{NATIVE_WORD.pattern}").fullmatch
    return {name for name in names - others if len(name) >= SHORTEST_NAME and is_word(name)}


def public_names(pools: Pools) -> set[str]:
    """Firms, brands and places, but none that is also a person's name."""
    people = set(pools["common_name"]) | words_of(pools["nickname"]) | names_in(pools, ("indian", "ur", *BLOCKS))
    sources = (*TITLE_POOLS, *PLACE_POOLS, *(f"{language}_place" for language in BLOCKS))
    names = {name.lower() for pool in sources for name in pools[pool] if not re.search(r"[{<\\]", name)}
    names |= well_known()
    names |= {name.removesuffix("'s") for name in names}
    titles = {name.lower() for pool in TITLE_POOLS for name in pools[pool] if " " in name}
    titles |= {name for name in well_known() if " " in name}
    return {name for name in names if name in titles or not words_of([name]) <= people}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the .conll.gz files")
    parser.add_argument("work", type=Path, help="the folder with pools.json")
    parser.add_argument("out", type=Path, help="the folder for the lists")
    options = parser.parse_args()
    pools: Pools = lists() | json.loads((options.work / "pools.json").read_bytes())
    pieces = [piece for name in gold.SETS for example in gold.split(options.data, name)[0] for piece in example]
    uses, places = english_uses(pools) + native_uses(pools, pieces), native_places(pieces)
    ordinary = ordinary_words(pools, uses, options.data)
    for name, entries in (
        ("ordinary-words", ordinary),
        ("surname-words", surname_words(pools, ordinary, options.data)),
        ("personal-names", personal_names(pools, uses) - places),
        ("public-names", public_names(pools) | places),
    ):
        (options.out / f"{name}.txt").write_text("".join(f"{entry}\n" for entry in sorted(entries)), "utf-8")


if __name__ == "__main__":
    main()
