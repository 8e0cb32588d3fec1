"""Labelled text, and the tags that the tagger knows."""

from enum import IntEnum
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
# Marks text whose tag is not known: in plain text the base answers for it, and elsewhere it teaches nothing.
UNSURE = "?"
# Trained as SENSITIVE, but only where the context shows that the firm is an employer.
EMPLOYER = "EMPLOYER"


class Piece(NamedTuple):
    text: str
    tag: str = "O"


Example = list[Piece]


class Role(IntEnum):
    PLAIN = 0
    WORDING = 1
    DATA = 2
    LABEL = 3


class Sample(NamedTuple):
    example: Example
    role: Role = Role.PLAIN
    # The column head or the field's label. Only data has one.
    label: str = ""


def text_of(example: Example) -> str:
    return "".join(piece.text for piece in example)
