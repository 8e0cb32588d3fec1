"""Scores an exported model, without the product's rules, on text that it never trained on."""

import argparse
import json
import re
from pathlib import Path
from random import Random

import gold
import page_files
from example import EMPLOYER, HARMLESS, TAGS, Piece, Role, Sample, text_of
from spans import THRESHOLDS, Tagger

INTERFACES = {
    "English": ("en",),
    "European": ("de", "fr", "es", "it", "pt", "nl", "pl", "sv"),
    "Indian": ("hi", "mr", "bn", "pa", "gu", "or", "ta", "te", "kn", "ml", "ur"),
}
INTERFACE_STRINGS = 2000


def pages() -> dict[str, list[Sample]]:
    """The product takes a text for data when in doubt, and may find no label for it."""
    samples = page_files.samples(Path(__file__).parents[1] / "development-pages.txt")
    public, wording, data = ([s for s in samples if s.role == role] for role in (Role.PLAIN, Role.WORDING, Role.DATA))
    return {
        "data": data,
        "data with no label": [sample._replace(label="") for sample in data],
        "wording": wording,
        "wording taken for data": [sample._replace(role=Role.DATA) for sample in wording],
        "public article": public,
    }


def plain(data: Path) -> dict[str, list[Sample]]:
    lines = (Path(__file__).parents[1] / "development.txt").read_text(encoding="utf-8").splitlines()
    # The score asks only whether a piece is personal, so one tag serves for all that is marked.
    marked = [
        [Piece(text, "NAME" if at % 2 else "O") for at, text in enumerate(re.split("[⟦⟧]", line))] for line in lines
    ]
    sets = {"lines": marked} | {name: gold.split(data, name)[1] for name in gold.SETS}
    return {name: list(map(Sample, examples)) for name, examples in sets.items()}


def interface(data: Path) -> dict[str, list[Sample]]:
    """MediaWiki's short messages, which stand for the menus and headings of an unknown site. All count as harmless."""
    found = {}
    for name, languages in INTERFACES.items():
        paths = (data / f"usr/share/mediawiki/languages/i18n/{language}.json" for language in languages)
        messages = {text for path in paths for key, text in json.loads(path.read_bytes()).items() if key[0] != "@"}
        short = sorted(text for text in messages if re.fullmatch(r"[^$<{\[&\n]{2,60}", text))
        chosen = Random(1).sample(short, INTERFACE_STRINGS)
        for role in (Role.PLAIN, Role.WORDING, Role.DATA):
            found[f"{name} interface, {role.name.lower()}"] = [Sample([Piece(text)], role) for text in chosen]
    return found


def hidden_places(tagger: Tagger, sample: Sample) -> set[int]:
    thresholds = THRESHOLDS[sample.role]
    return {at for span in tagger.spans(sample) if span.confidence >= thresholds[span.tag] for at in span.places}


def score(tagger: Tagger, samples: list[Sample]) -> str:
    """Recall is of spans hidden to the last letter. Precision is of hidden words that have any label."""
    recalled: list[bool] = []
    precise: list[bool] = []
    kept: list[bool] = []
    for sample in samples:
        text, hidden = text_of(sample.example), hidden_places(tagger, sample)
        labelled: set[int] = set()
        start = 0
        for piece in sample.example:
            places = range(start, start := start + len(piece.text))
            if piece.tag != "O":
                labelled.update(places)
            if piece.tag in (*TAGS[HARMLESS:], EMPLOYER):
                recalled.append(all(at in hidden for at in places if text[at].isalnum()))
        words = (set(range(*word.span())) for word in re.finditer(r"\S+", text))
        precise += (bool(word & labelled) for word in words if word & hidden)
        if not labelled:
            kept.append(not hidden)
    shares = {"recall": recalled, "precision": precise, "harmless texts kept": kept}
    return ", ".join(f"{name} {sum(hits) / len(hits):.3f} of {len(hits)}" for name, hits in shares.items() if hits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the .conll.gz files and the unpacked packages")
    parser.add_argument("model", type=Path)
    options = parser.parse_args()
    tagger = Tagger(options.model)
    for name, samples in (pages() | plain(options.data) | interface(options.data)).items():
        print(f"{name:26} {score(tagger, samples)}", flush=True)


if __name__ == "__main__":
    main()
