"""Writes conditions.txt, medicines.txt and traits.txt."""

import argparse
from pathlib import Path

import traits
from english import KNOWN, English
from health import Health
from terms import written
from variants import COUNTABLE, british, plural
from wordnet import WordNet

MAX_BYTES = 700_000


def with_variants(terms: set[str], wordnet: WordNet, english: English) -> set[str]:
    """Adds British spellings, and the plurals that SCOWL or the word's ending vouches for."""
    plurals = set()
    for term in terms:
        last = term.split()[-1]
        counts = english.size(plural(last)) <= KNOWN or term == last and COUNTABLE.search(last)
        if (
            counts
            and len(last) > 2
            and not last.endswith("s")
            and wordnet.first_senses(plural(term)) <= wordnet.first_senses(term)
        ):
            plurals.add(plural(term))
    terms = terms | (plurals - english.names)
    return terms | {british(term) for term in terms}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("debian", type=Path, help="the folder that wordnet-base and scowl are unpacked in")
    parser.add_argument("output", type=Path, help="the folder to write the lists to")
    arguments = parser.parse_args()

    wordnet = WordNet(arguments.debian / "usr/share/wordnet")
    english = English(arguments.debian / "usr/share/dict/scowl")
    health = Health(wordnet, english)
    lists = {
        "medicines": health.medicines() | written("medicines") | written("brands"),
        "conditions": health.conditions() | written("conditions") | written("conditions-indian"),
        "traits": traits.faiths(wordnet, english) | traits.communities(english) | written("traits"),
    }

    excluded = written("excluded")
    taken = excluded | {plural(term) for term in excluded} | {british(term) for term in excluded}
    files = {}
    for name, terms in lists.items():
        chosen = with_variants(terms - taken, wordnet, english) - taken
        taken |= chosen
        files[name] = "".join(f"{term}\n" for term in sorted(chosen)).encode()
        print(f"{name}: {len(chosen)} terms, {len(files[name])} bytes")
    if sum(map(len, files.values())) > MAX_BYTES:
        raise SystemExit(f"the lists exceed {MAX_BYTES} bytes")
    for name, content in files.items():
        (arguments.output / f"{name}.txt").write_bytes(content)


if __name__ == "__main__":
    main()
