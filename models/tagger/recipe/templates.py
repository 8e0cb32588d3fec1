"""Expands templates: `{slot}` draws from a list, `<a/b>` picks one, and a backslash escapes the next character."""

import re
import string
import unicodedata
from collections.abc import Callable
from functools import cache
from random import choice, choices, randint, random

from example import Example, Piece, text_of
from lists import Pools
from values import VALUES

# Slots that carry a tag, and the list that each draws from.
TAGGED = {
    "address": ("ADDRESS", "any_address"),
    "street": ("ADDRESS", "any_street"),
    "road": ("ADDRESS", "raw_road"),
    "postcode": ("ADDRESS", "any_postcode"),
    "position": ("ADDRESS", "raw_position"),
    "birth": ("DOB", "raw_birth"),
    "phone": ("PHONE", "any_phone"),
    "id": ("ID", "any_id"),
    "sum": ("AMOUNT", "figure"),
    "password": ("SECRET", "any_password"),
    "key": ("SECRET", "raw_key"),
    "code": ("SECRET", "raw_code"),
    "illness": ("SENSITIVE", "condition"),
    "religion": ("SENSITIVE", "belief"),
    "creed": ("SENSITIVE", "faith"),
    "community": ("SENSITIVE", "group"),
    "blood_group": ("SENSITIVE", "blood"),
    "star": ("NAME", "any_star"),
    "title_of_work": ("THING", "work"),
    "place": ("PLACE", "public_place"),
    "company": ("THING", "any_company"),
    "thing": ("THING", "any_product"),
}
FRAMES = (
    *("{0}: {1}", "{0}: {1}", "{0}: {1}", "**{0}:** {1}", "**{0}**: {1}", "- **{0}**: {1}", "- {0}: {1}", "{0} : {1}"),
    *("{0}:\n{1}", "**{0}:**\n{1}", "{0}\n{1}", "| {0} | {1} |", "{0} - {1}", "{0} {1}"),
)
CODE_FRAMES = ('"{0}": "{1}",', "{0}={1}", "<{0}>{1}</{0}>", "{0}: {1}", "'{0}': '{1}',")

Node = str | tuple[str] | list[list["Node"]]


@cache
def parsed(template: str) -> list[Node]:
    """Literal text is a string, a slot is a tuple and a choice is a list."""
    stack: list[list[list[Node]]] = [[[]]]
    for token in re.findall(r"\\.|\{\w+\}|[<>/]|[^\\<>/{]+", template, re.DOTALL):
        if token == "<":
            stack.append([[]])
        elif token == "/" and len(stack) > 1:
            stack[-1].append([])
        elif token == ">" and len(stack) > 1:
            options = stack.pop()
            stack[-1][-1].append(options)
        else:
            stack[-1][-1].append((token[1:-1],) if token[0] == "{" else token.removeprefix("\\"))
    return stack[0][0]


class Writer:
    """Writes labelled text. `language` is "en" for Latin letters, or a language in a script of its own."""

    def __init__(self, pools: Pools) -> None:
        self.pools = pools
        self.language = "en"
        self.common_names = set(pools["common_name"])
        self.made: dict[str, Callable[[], Example]] = {
            "first": lambda: [Piece(self.part("first"), "NAME")],
            "last": lambda: [Piece(self.part("last"), "NAME")],
            "full": lambda: [Piece(self.full_name(), "NAME")],
            "upper": lambda: [Piece(self.full_name().upper(), "NAME")],
            "name": self.name,
            "titled": lambda: self.expand("{title} <{full}/{full}/{last}>"),
            "user": lambda: [Piece(self.handle(), "USERNAME")],
            "email": lambda: [Piece(f"{self.handle()}@{self.text('mail_host')}", "EMAIL")],
            "phrase": self.phrase,
            "stub": self.stub,
            "message": lambda: self.slot("en_message"),
            "native_stem": lambda: [Piece(self.part(choice(("first", "last"))))],
            "native_place": lambda: self.slot(f"{self.language}_place"),
        }

    def expand(self, template: str) -> Example:
        return self.nodes(parsed(template))

    def nodes(self, nodes: list[Node]) -> Example:
        pieces: Example = []
        for node in nodes:
            if isinstance(node, str):
                pieces.append(Piece(node))
            else:
                pieces += self.slot(node[0]) if isinstance(node, tuple) else self.nodes(choice(node))
        return pieces

    def slot(self, name: str) -> Example:
        if name in TAGGED:
            tag, source = TAGGED[name]
            text = self.text(f"{self.language}_{name}" if f"{self.language}_{name}" in self.pools else source)
            if tag == "ADDRESS":
                text = text.replace("\n", choice(("\n", ", ", ", ", " "))).strip()
            return [Piece(text, tag)]
        if name in self.made:
            return self.made[name]()
        if name in VALUES:
            return [Piece(VALUES[name]())]
        return self.expand(choice(self.pools[name]))

    def text(self, name: str) -> str:
        return text_of(self.slot(name))

    def region(self) -> str:
        return choices(("english", "indian", "world"), (4, 3, 3))[0] if self.language == "en" else self.language

    def part(self, part: str, region: str | None = None) -> str:
        return choice(self.pools[f"{region or self.region()}_{part}"])

    def full_name(self) -> str:
        region = self.region()
        first, middle = self.part("first", region), self.part("first", region)
        last = self.part("last", region if random() < 0.85 else None)
        if self.language != "en":
            return choice((f"{first} {last}", f"{first} {last}", f"{first} {last}", f"{first} {middle} {last}"))
        initial = choice(string.ascii_uppercase)
        rarer = (
            f"{first} {middle} {last}",
            f"{first} {initial}. {last}",
            f"{first} {initial} {last}",
            f"{initial}. {last}",
            f"{initial}. {middle[0]}. {last}",
            f"{first} {initial}",
            f"{initial} {middle[0]} {last}",
            f"{last} {first}",
            f"{first} {last}-{self.part('last', region)}",
        )
        return choice(rarer) if random() < 0.25 else f"{first} {last}"

    def name(self) -> Example:
        titled = "titled" if self.language == "en" else "full"
        return self.slot(choices(("full", "first", "last", titled), (9, 7, 2, 2))[0])

    def handle(self) -> str:
        first, last = (re.sub(r"\W", "", self.part(part, choice(("english", "indian")))) for part in ("first", "last"))
        word, number = self.text("word"), choice(("", "", str(randint(1, 99)), str(randint(1960, 2025))))
        left, right = choice(((first, last), (first, last), (first[:1], last), (first, last[:1]), (word, first)))
        if random() < 0.25:
            other = self.text("word")
            stem = choice((word.title() + other.title(), word + other, f"{word}_{other}", first.lower(), word))
            return stem + choice(("", "", "_")) + str(randint(1, 999))
        handle = left + choice(("", "", ".", "_")) + right + number
        handle = unicodedata.normalize("NFKD", handle).encode("ascii", "ignore").decode()
        return handle.lower() if random() < 0.8 else handle

    def phrase(self) -> Example:
        return [Piece(choice((str.title, str.title, str.capitalize, str.lower))(self.text("any_phrase")))]

    def stub(self) -> Example:
        """The first or last few letters of a word."""
        word, length = self.text(choice(("word", "raw_country"))).split()[0], randint(2, 4)
        letters = choice((word[:length], word[:length].title(), word[-length:]))
        return self.stub() if letters.lower() in self.common_names else [Piece(letters)]

    def record(self) -> Example:
        """Labelled fields as a form, a table or a data file shows them."""
        in_code = random() < 0.2
        frame = choice(CODE_FRAMES if in_code else FRAMES)
        before, after = frame.split("{1}")
        gap = choice(("\n", "\n", "\n", "\n\n", " ", ", "))
        pieces: Example = []
        for _ in range(choice((1, 1, 2, 3, 4, 6, 8))):
            field = self.slot("field")
            at = next(index for index, piece in enumerate(field) if "=" in piece.text)
            head, _, rest = field[at].text.partition("=")
            label = text_of(field[:at]) + head
            if in_code:
                label = choice((label.lower().replace(" ", "_"), label.title().replace(" ", ""), label))
            else:
                label = choice((label[:1].upper() + label[1:], string.capwords(label) if label.islower() else label))
            pieces += [Piece(before.format(label) + rest), *field[at + 1 :], Piece(after.format(label) + gap)]
        return pieces

    def table(self) -> Example:
        columns = choices(self.pools["column"], k=randint(2, 5))
        bar = choice((" | ", ",", ", ", "\t", " "))
        rows = [bar.join(column.partition("=")[0] for column in columns)]
        rows += [bar.join(column.partition("=")[2] for column in columns)] * randint(1, 3)
        return self.expand("\n".join(rows))

    def sentence(self, kind: str) -> Example:
        first, *rest = [piece for piece in self.slot(kind) if piece.text]
        text = first.text.lstrip()
        return [Piece(text[:1].upper() + text[1:], first.tag) if first.tag == "O" else first, *rest]
