"""Prints the licence of each crate in the program for the named target. Crates with the same text share it."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LICENCE_FILES = ("licen", "copying", "copyright", "notice", "unlicense")


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def licence_text(folder: Path) -> str:
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name.lower().startswith(LICENCE_FILES))
    texts = (path.read_text(encoding="utf-8", errors="replace").strip() for path in files)
    return "\n\n".join(texts) or "These crates name their licence, and come without its text."


def main() -> None:
    tree = cargo("tree", "--edges=normal", "--prefix=none", "--format={p}", f"--target={sys.argv[1]}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={sys.argv[1]}"))
    by_text: dict[str, list[str]] = defaultdict(list)
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            origin = crate["repository"] or ", ".join(crate["authors"])
            heading = f"{crate['name']} {crate['version']} ({crate['license']}) {origin}"
            by_text[licence_text(Path(crate["manifest_path"]).parent)].append(heading)
    for text, headings in by_text.items():
        print("=" * 79, *headings, "", text, "", sep="\n")


if __name__ == "__main__":
    main()
