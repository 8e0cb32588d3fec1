"""Random numbers, dates and codes, as people write them."""

import string
from collections.abc import Callable
from datetime import date, timedelta
from random import choice, choices, randint, uniform

ALPHABETS = {
    "#": string.digits,
    "?": string.ascii_uppercase,
    "*": string.ascii_uppercase + string.digits,
    "~": string.hexdigits[:16],
    "^": string.ascii_letters + string.digits,
}
DATES = (
    *("%Y-%m-%d", "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%d.%m.%Y", "%-m/%-d/%y", "%d-%b-%Y"),
    *("%-d %B %Y", "%B %-d, %Y", "%-d %b %Y", "%b %-d, %Y", "%-dth %B %Y", "%B %-dth, %Y"),
)
NUMBERS = (
    *("#" * length for length in range(6, 17)),
    *("###-##-####", "#### #### ####", "#### #### #### ####", "####-####-####", "##-#######", "###-###-###"),
    *("?#######", "??######", "???######", "?????####?", "??-######", "???-#####", "???-#######", "???-####-####"),
    *("?###-####-####", "??-####-####-##", "??#########", "#???###", "?? ## ?? ####", "???-####", "##-##-##-##"),
    *("**********", "****-****-****", "#??#-??#-??##", "##??######", "?-######", "????########", "######-?"),
    *("####??######", "??##?#######", "??/####/######", "???/##/#####", "####/#####", "??-####-######"),
    *("~~~~~~~~-~~~~-~~~~-~~~~-~~~~~~~~~~~~", "~" * 12, "~" * 24, "??## #### #### #### #### ##"),
)
PHONES = ("9#########", "+91 9#### #####", "9#### #####", "0##-########", "###-###-####", "(###) ###-####")


def filled(pattern: str) -> str:
    return "".join(choice(ALPHABETS.get(character, character)) for character in pattern)


def day(first_year: int, years: int) -> str:
    return (date(first_year, 1, 1) + timedelta(randint(0, 365 * years))).strftime(choice(DATES))


def figure() -> str:
    amount = 10 ** uniform(0.5, 6.5)
    return choice((f"{amount:,.2f}", f"{amount:,.0f}", f"{amount:.0f}", filled("#,##,###"), filled("#,##,###.00")))


def key() -> str:
    prefix = choice(("", "", "sk_live_", "sk-", "ghp_", "api_", "eyJ", "token_"))
    return prefix + choice("-_.").join(filled(choice("^^~") * randint(12, 32)) for _ in range(choice((1, 1, 1, 2, 3))))


def prefixed(prefixes: str) -> str:
    return choice(prefixes.split()) + choice(("-", "-", "", "-2024-")) + filled(choice("###*") * randint(4, 9))


VALUES: dict[str, Callable[[], str]] = {
    "digit": lambda: str(randint(1, 9)),
    "small": lambda: str(randint(1, 99)),
    "house": lambda: str(int(10 ** uniform(0.7, 4.3))),
    "digits": lambda: filled("#" * randint(4, 12)),
    "letter": lambda: choice("ABCDEFGH"),
    "initials": lambda: filled(choice(("???", "???", "???", "????"))),
    "ordinal": lambda: choice(("1st", "2nd", "3rd", "42nd", f"{randint(4, 20)}th", f"{randint(4, 20)}th")),
    "pin": lambda: filled(choice(("######", "######", "### ###"))),
    "zip": lambda: filled(choice(("#####", "#####", "#####", "####", "#####-####"))),
    "year": lambda: str(randint(1950, 2030)),
    "date": lambda: day(2000, 30),
    "time": lambda: f"{randint(1, 12)}:{randint(0, 59):02}{choice(('', ' AM', ' pm', ':07', ' IST'))}",
    "version": lambda: filled(choice(("v#.#.#", "#.##.#", "#.#", "v#.##", "#.#.####.##", "#.#.#-rc#"))),
    "figure": figure,
    "number": lambda: choice((figure(), filled("#" * randint(1, 8)), filled("##.#%"), filled("#.####"))),
    "reference": lambda: choice((filled(choice(NUMBERS)), prefixed("ORD INV TXN REF PO SKU OD REQ INC # TKT"))),
    "raw_birth": lambda: day(1935, 80),
    "raw_number": lambda: choice(
        (*[filled(choice(NUMBERS))] * 3, prefixed("MRN EMP CUS CUST ID MEM LIC BIO APP APL REG CLM P C"))
    ),
    "raw_mobile": lambda: filled(choice(PHONES)),
    "raw_key": key,
    "raw_code": lambda: filled("#" * choice((3, 4, 4, 6, 6))),
    "jumble": lambda: "".join(choices(ALPHABETS["^"] + "!@#$%&*_", k=randint(8, 16))),
    "raw_position": lambda: f"{uniform(-60, 70):.{randint(3, 6)}f}, {uniform(-170, 170):.{randint(3, 6)}f}",
}
