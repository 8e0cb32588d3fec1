"""Draws the texts of a person's own pages, each with its role and perhaps a label."""

import re
from collections import defaultdict
from random import choice, choices, randint, random, randrange

import page_files
from base import vocabulary
from corpus import Corpus, in_latin_letters
from example import EMPLOYER, HARMLESS, TAGS, UNSURE, Example, Piece, Role, Sample, text_of
from lists import literal
from scripts import BLOCKS, INDIAN
from templates import Writer
from values import filled

# By the method of `Personal` that draws them.
SHARES = {"written": 52, "phrase": 5, "cell": 22, "wording": 4, "article": 1, "goal": 3, "cutting": 4, "general": 14}
# What `general` takes from `Corpus`.
GENERAL = {
    "public": 4,
    "fragment": 26,
    "entry": 22,
    "prose": 5,
    "comment": 1,
    "european": 1,
    "indian": 14,
    "interface": 18,
    "cutting": 10,
}
VOCABULARIES = ("medicines", "traits", "conditions")
LONGEST_TERM = 4
NO_LABEL, WRONG_LABEL = 0.3, 0.08
VPA_HOSTS = ("oksbi", "okaxis", "okhdfcbank", "okicici", "ybl", "ibl", "paytm", "upi", "apl")


def words_of(text: str) -> list[str]:
    return re.findall(r"[\w\u0900-\u0963\u0966-\u0d7f]+", text.lower())


def script_of(text: str) -> int:
    """Each Indian script has a block of 128 characters."""
    return max(map(ord, text)) // 0x80


def cased_like(model: str, text: str) -> str:
    if model.isupper() and len(model) > 4:
        return text.upper()
    return text.lower() if model.islower() else text[:1].upper() + text[1:]


class Personal:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.pages = page_files.training()
        self.cells = [sample for sample in self.pages if sample.role == Role.DATA]
        # Numbers are left to the rules, so the texts that hold a personal word are drawn more often.
        self.pages += [s for s in self.pages if any(p.tag in ("NAME", "SENSITIVE", "ADDRESS") for p in s.example)][::2]
        terms = {name: vocabulary(name) for name in VOCABULARIES}
        self.kinds = {term: name for name, entries in terms.items() for term in entries}
        found = [piece for sample in self.cells for piece in sample.example if piece.text.isascii()]
        # The pages' own terms and the short ones are nearer to what people write than most of a medical thesaurus.
        self.terms = {name: entries + [e for e in entries if " " not in e] for name, entries in terms.items()}
        for name, entries in self.terms.items():
            used = [p.text for p in found if p.tag == "SENSITIVE" and self.kind(p.text) == name]
            entries += used * (len(entries) // (2 * len(used)))
        self.addresses = [piece.text for piece in found if piece.tag == "ADDRESS"]
        self.phrases = defaultdict[int, list[str]](list)
        for piece in (piece for sample in self.cells for piece in sample.example if piece.tag == "SENSITIVE"):
            self.phrases[script_of(piece.text)].append(piece.text)
        pools = corpus.writer.pools
        self.writer = writer = Writer(dict(pools))
        for slot, name in (("condition", "conditions"), ("group", "traits"), ("remedy", "medicines")):
            writer.pools[slot] = [
                literal(cased(term)) for term in self.terms[name] for cased in (str, str.capitalize, str.title)
            ]
        writer.made |= {
            "given": lambda: [Piece(writer.part("first", "indian"), "NAME")],
            "surname": lambda: [Piece(writer.part("last", "indian"), "NAME")],
            "nick": lambda: [Piece(writer.text("nickname"), "NAME")],
            "cut": lambda: [Piece(self.cut_name(), "NAME")],
            "listed": self.listed_name,
            "native": lambda: [Piece(self.native_name(choice(("hi", "hi", "ar", *INDIAN)), randint(1, 2)), "NAME")],
            "shouted": lambda: [Piece(writer.text("merchant").upper()[: randint(10, 40)])],
            "serial": lambda: [Piece(filled(choice(("#" * 12, "#" * 6, "N#########", "####XXXX####"))), "ID")],
            "vpa": lambda: [Piece(f"{writer.handle()}@{choice(VPA_HOSTS)}", "USERNAME")],
            "employer": lambda: [Piece(writer.text("any_company"), EMPLOYER)],
            "medicine": lambda: [Piece(text_of(writer.expand("{remedy}< {dose}//>")), "SENSITIVE")],
            "examination": lambda: [Piece(writer.text("test"), "SENSITIVE")],
            "trait": lambda: [Piece(writer.text("group"), "SENSITIVE")],
            "low_address": lambda: [Piece(self.address().lower().replace(",", choice((",", ""))), "ADDRESS")],
        }

    def draw(self) -> Sample:
        sample: Sample = getattr(self, choices(list(SHARES), list(SHARES.values()))[0])()
        if sample.role == Role.DATA:
            sample = self.relabelled(sample)
        example = [Piece(text, "SENSITIVE" if tag == EMPLOYER else tag) for text, tag in sample.example]
        return sample._replace(example=example)

    def relabelled(self, sample: Sample) -> Sample:
        """A label may be missing, or be the cell to the left. A bare employer or birthday then cannot be told."""
        lot = random()
        if lot > NO_LABEL + WRONG_LABEL:
            return sample._replace(label=sample.label.lower().replace(" ", "_")) if lot > 0.96 else sample
        other = choice(self.cells)
        label = choice((other.label, text_of(other.example), self.writer.text("date"))) if lot > NO_LABEL else ""
        example = sample.example
        if len(example) == 1 and example[0].tag in (EMPLOYER, "DOB"):
            example = [Piece(example[0].text)]
        return Sample(example, Role.DATA, label)

    def written(self) -> Sample:
        """A text of the written pages with other values in it, now and then in the wrong role."""
        sample = choice(self.pages)
        example = [self.swapped(piece) for piece in sample.example]
        if sample.role != Role.DATA:
            if random() < 0.55 and not self.mentions_term(example):
                return Sample(example, Role.DATA, choice(self.cells).label if random() < 0.3 else "")
            return Sample(example, sample.role if random() < 0.8 else choice((Role.PLAIN, Role.WORDING)))
        if random() < 0.14:
            return self.misjudged(example)
        if not sample.label and random() < 0.15:
            example += [Piece(choice((" ", ". ", ", ", "\n"))), *map(self.swapped, choice(self.cells).example)]
        return sample._replace(example=example)

    def phrase(self) -> Sample:
        """What a sentence told of someone's health, alone in a cell."""
        text = choice(self.phrases[script_of(text_of(choice(self.cells).example))] or self.phrases[0])
        return Sample([Piece(text[:1].upper() + text[1:], "SENSITIVE")], Role.DATA)

    def misjudged(self, example: Example) -> Sample:
        """Data taken for wording or plain text. Whether a term is then said of someone is not known."""
        doubtful = ("SENSITIVE", EMPLOYER, "DOB", "AMOUNT", "ID", "SECRET")
        example = [Piece(text, UNSURE if tag in doubtful else tag) for text, tag in example]
        return Sample(example, choice((Role.WORDING, Role.WORDING, Role.PLAIN)))

    def cell(self) -> Sample:
        pieces = self.writer.slot("cell")
        at = next(index for index, piece in enumerate(pieces) if "=" in piece.text)
        head, _, rest = pieces[at].text.partition("=")
        label = text_of(pieces[:at]) + head
        example = [piece for piece in (Piece(rest), *pieces[at + 1 :]) if piece.text]
        if not label and random() < 0.5:
            example = [Piece(text.lower(), tag) for text, tag in example]
        if random() < 0.08:
            return self.misjudged(example)
        return Sample(example, Role.DATA, label[:1].upper() + label[1:])

    def wording(self) -> Sample:
        return Sample(self.writer.sentence("wording"), Role.WORDING)

    def article(self) -> Sample:
        return Sample(self.writer.sentence("article"))

    def goal(self) -> Sample:
        """What people type to the agent is plain text, often in Hinglish and with no capitals."""
        example = self.writer.slot("errand")
        return Sample([Piece(text.lower(), tag) for text, tag in example] if random() < 0.4 else example)

    def cutting(self) -> Sample:
        """A few words of Indian news as a message. Hindi is often put in Latin letters, with no capitals."""
        in_latin = random() < 0.6
        language = "hindi" if in_latin else choice(("hindi", "urdu", "urdu", "odia", "telugu"))
        sentence = choice(choice((self.corpus.named, self.corpus.gold))[f"ilner-{language}"])
        start = 2 * randrange(len(sentence) // 2 + 1)
        example = sentence[start : start + 2 * randint(2, 7) - 1]
        # News speaks of parties and faiths, which a person's own message would give away.
        example = [Piece(text, UNSURE if tag == "THING" or text in self.kinds else tag) for text, tag in example]
        if in_latin:
            example = [Piece(in_latin_letters(text).lower(), tag) for text, tag in example]
        return Sample(example, Role.DATA)

    def general(self) -> Sample:
        """The plain text of the other lists. As data, a term of health in it would not be harmless."""
        example = self.corpus.draw(GENERAL)
        if random() < 0.35 or self.mentions_term(example):
            return Sample(example, Role.WORDING)
        return Sample(example, Role.DATA, self.writer.text("plain_label") if random() < 0.2 else "")

    def mentions_term(self, example: Example) -> bool:
        words = words_of("".join(text if tag in TAGS[:HARMLESS] else " " for text, tag in example))
        lengths = range(1, LONGEST_TERM + 1)
        return any(" ".join(words[at : at + length]) in self.kinds for at in range(len(words)) for length in lengths)

    def kind(self, value: str) -> str | None:
        words = words_of(value) or [""]
        return self.kinds.get(" ".join(words)) or ("medicines" if self.kinds.get(words[0]) == "medicines" else None)

    def swapped(self, piece: Piece) -> Piece:
        text, tag = piece
        if random() < 0.35:
            return piece
        if tag == "NAME":
            return Piece(self.name_like(text), tag)
        if tag == "SENSITIVE" and random() < 0.3:
            return Piece(choice(self.phrases[script_of(text)] or [text]), tag)
        if not text.isascii():
            return piece
        if tag == "SENSITIVE" and (kind := self.kind(text)):
            text = choice(self.terms[kind])
        elif tag == "ADDRESS":
            text = self.address()
        elif tag == EMPLOYER:
            text = self.writer.text("any_company")
        elif tag == "SECRET" and not text.isdigit() and " " not in text:
            return self.writer.slot("password")[0]
        else:
            return piece
        return Piece(cased_like(piece.text, text), tag)

    def address(self) -> str:
        lot = random()
        if lot < 0.2:
            return choice(self.addresses)
        return self.writer.text("indian_address" if lot < 0.85 else "address").replace("\n", ", ")

    def name_like(self, name: str) -> str:
        if not name.isascii():
            languages = [code for code, start in BLOCKS.items() if 0 <= ord(name[0]) - start < 0x80]
            if "\u0600" <= name[0] <= "\u06ff":
                languages = [choice(("ur", "ar"))]
            return self.native_name(languages[0], len(name.split())) if languages else name
        if re.search("[/,]", name):
            first, last = self.writer.text("given"), self.writer.text("surname")
            other = f"{last}/{first}" if "/" in name else f"{last}, {first}"
        elif " " in name:
            other = self.cut_name().title() if name.isupper() else self.full_name()
        else:
            other = self.writer.text(choice(("given", "given", "given", "nick", "first", "surname")))
        return cased_like(name, other)

    def native_name(self, language: str, words: int) -> str:
        return " ".join(self.writer.part(part, language) for part in ("first", "last")[:words])

    def full_name(self) -> str:
        if random() < 0.3:
            return self.writer.full_name()
        middle = "<{given} /{letter} /Kumar /Devi /Singh //////>"
        return text_of(self.writer.expand(choice(("{given} " + middle + "{surname}",) * 7 + ("{letter} {given}",))))

    def cut_name(self) -> str:
        """As a bank prints it: in capitals, cut to the width of a field, perhaps with no spaces."""
        name = self.full_name()
        name = name.replace(" ", "") if random() < 0.08 else name
        name = name[: randrange(7, 22)].strip()
        return name.upper() if random() < 0.8 else name

    def listed_name(self) -> Example:
        """As a ticket, a roll or a directory prints it."""
        first, last = (self.writer.part(part, "indian" if random() < 0.75 else None) for part in ("first", "last"))
        title = choice((" MR", " MS", " MRS", " MSTR", " MISS", ""))
        return choice(
            (
                [Piece(f"{last}/{first}".upper(), "NAME"), Piece(title, UNSURE)],
                [Piece(f"{last}, {first}", "NAME")],
                [Piece(f"{last.upper()} {first}", "NAME")],
                [Piece(self.full_name(), "NAME")],
                [
                    Piece(first, "NAME"),
                    Piece(choice((" S/O ", " D/O ", " W/o ", " & "))),
                    Piece(self.full_name(), "NAME"),
                ],
            )
        )
