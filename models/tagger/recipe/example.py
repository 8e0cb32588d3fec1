"""Labelled text, and the tags that the tagger knows."""

from typing import NamedTuple

# The order of the model's outputs; `src/detect/tagger` relies on it. The first three are harmless.
# PLACE and THING (firms, products, works) exist to teach what a name is not.
TAGS = (
    "O",
    "PLACE",
    "THING",
    "NAME",
    "ADDRESS",
    "USERNAME",
    "DOB",
    "PHONE",
    "EMAIL",
    "ID",
    "AMOUNT",
    "SENSITIVE",
    "SECRET",
)
HARMLESS = 3
# Marks text whose tag is not known: the teacher does not learn from it, and labels it for the student.
UNSURE = "?"


class Piece(NamedTuple):
    text: str
    tag: str = "O"


Example = list[Piece]


def text_of(example: Example) -> str:
    return "".join(piece.text for piece in example)
