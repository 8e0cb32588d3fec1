"""Scores `privis redact`, which is the tagger together with the rules, on text that the tagger never trained on."""

import argparse
import json
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from random import Random

import gold
from example import HARMLESS, TAGS, Example, Piece, text_of

INTERFACES = {
    "English": ("en",),
    "European": ("de", "fr", "es", "it", "pt", "nl", "pl", "sv"),
    "Indian": ("hi", "mr", "bn", "pa", "gu", "or", "ta", "te", "kn", "ml", "ur"),
}
INTERFACE_STRINGS = 2000


def development(data: Path) -> dict[str, list[Example]]:
    lines = (Path(__file__).parents[1] / "development.txt").read_text(encoding="utf-8").splitlines()
    # The score asks only whether a piece is personal, so one tag serves for all that is marked.
    pages = [
        [Piece(text, "NAME" if at % 2 else "O") for at, text in enumerate(re.split("[⟦⟧]", line))] for line in lines
    ]
    return {"pages": pages} | {name: gold.split(data, name)[1] for name in gold.SETS}


def interface(data: Path) -> dict[str, list[str]]:
    """MediaWiki's short messages, which stand for the menus and headings of an unknown site. All count as harmless."""
    found = {}
    for name, languages in INTERFACES.items():
        paths = (data / f"usr/share/mediawiki/languages/i18n/{language}.json" for language in languages)
        messages = {text for path in paths for key, text in json.loads(path.read_bytes()).items() if key[0] != "@"}
        plain = sorted(text for text in messages if re.fullmatch(r"[^$<{\[&\n]{2,60}", text))
        found[name] = Random(1).sample(plain, INTERFACE_STRINGS)
    return found


def redacted(product: str, texts: Iterable[str]) -> list[list[range]]:
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
    output = subprocess.run([product, "redact", "--jsonl"], input=lines, stdout=subprocess.PIPE, check=True)
    replies = map(json.loads, output.stdout.splitlines())
    return [[range(span["start"], span["end"]) for span in reply["spans"]] for reply in replies]


def score(examples: list[Example], found: list[list[range]]) -> str:
    """Recall is of spans hidden to the last letter. Precision is of hidden words that have any label."""
    recalled: list[bool] = []
    precise: list[bool] = []
    for example, spans in zip(examples, found, strict=True):
        text, hidden = text_of(example), {at for span in spans for at in span}
        labelled: set[int] = set()
        start = 0
        for piece in example:
            places = range(start, start := start + len(piece.text))
            if piece.tag != "O":
                labelled.update(places)
            if piece.tag in TAGS[HARMLESS:]:
                recalled.append(all(at in hidden for at in places if text[at].isalnum()))
        words = (set(range(*word.span())) for word in re.finditer(r"\S+", text))
        precise += (bool(word & labelled) for word in words if word & hidden)
    recall, precision = sum(recalled) / len(recalled), sum(precise) / max(1, len(precise))
    return f"{len(recalled):4} spans, recall {recall:.2f}, precision {precision:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the .conll.gz files and the unpacked packages")
    parser.add_argument("--product", default="privis")
    options = parser.parse_args()
    for name, examples in development(options.data).items():
        print(f"{name:13} {score(examples, redacted(options.product, map(text_of, examples)))}")
    for name, texts in interface(options.data).items():
        alarms = sum(map(bool, redacted(options.product, texts)))
        print(f"{name:13} {len(texts):4} interface strings, false alarms in {alarms / len(texts):.1%}")


if __name__ == "__main__":
    main()
