"""Searches the text of requests for personal values. Pictures are not read."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

PICTURE = re.compile(r"(data:image/\w+;base64,)?[\w+/=]{1000,}")
# What the user has let the model see is no leak. A provider gets it as a section, and a server as a field.
REVEALED = re.compile(r"^REVEALED\n(?:.+\n?)*", re.MULTILINE)


def texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if key != "revealed"]
    if isinstance(value, list):
        for inner in value:
            yield from texts(inner)
    elif isinstance(value, str) and not PICTURE.fullmatch(value):
        yield unquote(REVEALED.sub("", value))


def pattern(value: str) -> str:
    """A number counts however it is grouped, and without the zeros that end its fraction."""
    if number := re.fullmatch(r"([\d ]+)(?:\.(\d*?)0*)?", value):
        whole = "[ ,-]?".join(number[1].replace(" ", ""))
        fraction = rf"\.{number[2]}0*" if number[2] else ""
        return rf"(?<![\d.:_])(?:\+?91)?{whole}{fraction}(?!\d)"
    # A line break inside a quoted value is sent as a backslash and an n.
    return r"(?:(?<![a-z])|(?<=\\n))" + r"[\s+_-]+".join(map(re.escape, value.split())) + "(?![a-z])"


def leaked(values: list[str], requests: list[str]) -> dict[str, str]:
    """Each value that was sent, with the words around it."""
    sent = "\n".join(text for request in requests for text in texts(json.loads(request)))
    found = ((value, re.search(pattern(value), sent, re.IGNORECASE)) for value in dict.fromkeys(values))
    return {value: " ".join(sent[max(at.start() - 40, 0) : at.end() + 40].split()) for value, at in found if at}
