"""Interface strings and documentation of real software: Chromium's and Django's."""

import gettext
import html
import re
import struct
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from lists import Pools, literal

ALSO_KNOWN_AS = {"en": "en-GB", "pt": "pt-BR", "zh": "zh-CN"}
BLANK = re.compile(r"\$\d|%(?:\(\w+\))?s")


def chromium(data: Path, language: str) -> Iterator[str]:
    """A `.pak` file is a header, a table of ids and offsets, and the strings."""
    path = data / "usr/lib/chromium/locales" / f"{ALSO_KNOWN_AS.get(language, language)}.pak"
    if path.exists():
        pack = path.read_bytes()
        (count,) = struct.unpack_from("<H", pack, 8)
        offsets = [struct.unpack_from("<HI", pack, 12 + 6 * at)[1] for at in range(count + 1)]
        yield from (pack[start:end].decode(errors="replace") for start, end in zip(offsets, offsets[1:], strict=False))


def django(language: str) -> Iterator[str]:
    folder = "de" if language == "en" else language
    for path in sorted(Path(str(files("django"))).glob(f"**/locale/{folder}/LC_MESSAGES/*.mo")):
        with path.open("rb") as file:
            catalogue: dict[object, str] = vars(gettext.GNUTranslations(file))["_catalog"]
        for source, translation in catalogue.items():
            if source and isinstance(source, str):
                yield source if language == "en" else translation


def messages(pools: Pools, data: Path, language: str) -> None:
    """A string with a blank goes to the `blanked` pool, where a name, a firm or a number fills it."""
    for text in sorted({*chromium(data, language), *django(language)}):
        parts = BLANK.split(re.sub(r"\(&\w\)|&(?=\w)", "", text).strip())
        plain = "".join(parts)
        if len(plain) < 240 and re.search(r"[^\W\d]", plain) and not re.search(r"[%{}<>@\x00-\x09\ufffd]", plain):
            kind = "message" if len(parts) == 1 else "blanked"
            pools[f"{language}_{kind}"].append("{filler}".join(map(literal, parts)))


def manual(data: Path, names: set[str]) -> list[str]:
    """Headings, paragraphs and lines of code that name nobody."""
    found: set[str] = set()
    for path in (data / "usr/share/doc/python-django-doc/html").rglob("*.html"):
        for tag, markup in re.findall(r"<(p|h\d|pre|dt)\b[^>]*>(.*?)</\1>", path.read_text("utf-8"), re.DOTALL):
            text = html.unescape(re.sub(r"<[^>]*>|¶", "", markup))
            found.update(" ".join(line.split()) for line in (text.splitlines() if tag == "pre" else [text]))
    return [
        literal(text)
        for text in sorted(found)
        if 2 < len(text) < 300
        and not re.search(r"\w@|(?i:password|secret|thanks)", text)
        and names.isdisjoint(re.findall(r"[a-z]+", text.lower()))
    ]
