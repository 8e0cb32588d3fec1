"""The share of cells that come out right from the PDFs of the ICDAR 2013 table competition, beside pdfplumber.

A cell is right where a table that was found holds its exact text, with the same filled cells to its left and above it.
Each argument is a folder of PDFs, each beside its `-str.xml`. With SHOW=1, each file gets a line of its own.
"""

import json
import os
import subprocess
import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import pdfplumber

Grid = list[list[str]]
Cell = tuple[str, str, str]


def plain(text: str | None) -> str:
    """Without spaces and signs, in which the labels themselves differ from the page."""
    return "".join(letter for letter in unicodedata.normalize("NFKC", text or "").lower() if letter.isalnum())


def cells_of(grids: list[Grid]) -> Counter[Cell]:
    found: Counter[Cell] = Counter()
    for grid in grids:
        above: dict[int, str] = {}
        for row in grid:
            left = ""
            for column, text in enumerate(map(plain, row)):
                if text:
                    found[text, left, above.get(column, "")] += 1
                    left = above[column] = text
    return found


def labelled(pdf: Path) -> list[Grid]:
    """A cell that spans others stands in the first of them."""
    grids = []
    for region in ElementTree.parse(pdf.with_name(pdf.stem + "-str.xml")).iter("region"):
        cells = {
            (int(cell.attrib["start-row"]), int(cell.attrib["start-col"])): cell.findtext("content", "")
            for cell in region.iter("cell")
        }
        rows, columns = (sorted({place[axis] for place in cells}) for axis in (0, 1))
        grids.append([[cells.get((row, column), "") for column in columns] for row in rows])
    return grids


def heading_rows(headings: list[list[str]]) -> Grid:
    """PRIVIS repeats a heading for each column under it, and the labels give it once."""
    depth = max(map(len, headings), default=0)
    rows = [[above[level] if level < len(above) else "" for above in headings] for level in range(depth)]
    for level, row in enumerate(rows):
        for column in range(1, len(row)):
            if level + 1 < len(headings[column]) and headings[column][: level + 1] == headings[column - 1][: level + 1]:
                row[column] = ""
    return rows


def by_privis(pdf: Path) -> list[Grid]:
    file = pdf.read_bytes()
    request = json.dumps(["Open", len(file)]).encode() + b"\n" + file
    command = [os.environ["PRIVIS"], "read-document", "english"]
    reply, _ = json.loads(subprocess.run(command, input=request, capture_output=True, check=True).stdout)
    return [heading_rows(table["headings"]) + table["rows"] for table in reply["Ok"]["tables"]]


def by_pdfplumber(strategy: str) -> Callable[[Path], list[Grid]]:
    def extract(pdf: Path) -> list[Grid]:
        with pdfplumber.open(pdf) as document:
            settings = {"vertical_strategy": strategy, "horizontal_strategy": strategy}
            tables = [table for page in document.pages for table in page.extract_tables(settings)]
        return [[[cell or "" for cell in row] for row in table] for table in tables]

    return extract


def measure(name: str, extract: Callable[[Path], list[Grid]], pdfs: list[Path]) -> None:
    right = wanted = found = 0
    began = time.perf_counter()
    for pdf in pdfs:
        truth, cells = cells_of(labelled(pdf)), cells_of(extract(pdf))
        counts = (truth & cells).total(), truth.total(), cells.total()
        right, wanted, found = right + counts[0], wanted + counts[1], found + counts[2]
        if os.environ.get("SHOW"):
            print(f"    {pdf.stem}: {counts[0]} of {counts[1]} right, {counts[2]} found")
    seconds = time.perf_counter() - began
    print(f"  {name:20} {right / wanted:.3f} of {wanted} cells right, {right / found:.3f} of its own, {seconds:.1f} s")


def main() -> None:
    readers = {
        "PRIVIS": by_privis,
        "pdfplumber, lines": by_pdfplumber("lines"),
        "pdfplumber, text": by_pdfplumber("text"),
    }
    for folder in map(Path, sys.argv[1:]):
        pdfs = [pdf for pdf in sorted(folder.glob("*.pdf")) if pdf.with_name(pdf.stem + "-str.xml").exists()]
        if not pdfs:
            sys.exit(f"{folder} has no PDF with a -str.xml beside it")
        print(f"{folder.name}, {len(pdfs)} files")
        for name, extract in readers.items():
            measure(name, extract, pdfs)


if __name__ == "__main__":
    main()
