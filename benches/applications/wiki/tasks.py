"""Tasks in DokuWiki."""

import re
from decimal import Decimal
from pathlib import Path

import user
from task import Application, Task, answer_has_digits, answer_has_figure, digits, holds

from . import solutions
from .server import LOGIN, PAGES, serve

START = "/doku.php?id=start"
NEW_PHONE, LIFT_PHONE = "98765 01987", "98765 01744"
PEOPLE = """Meenakshi Sundaram Gurdeep Bajwa Clarence Pereira Imran Qureshi Debjani Mukherjee Prakash Hegde Lalrinpuii
Sailo Ramesh Gaikwad Irfan Tamboli Bahadur Thapa Vishwas Gokhale Senthil Arumugam"""


def lines(file: Path) -> list[str]:
    """Without their spaces, which an editor may change harmlessly."""
    return [line for line in file.read_text().replace(" ", "").splitlines() if line]


def phone_changed(folder: Path, _: str) -> bool:
    expected = [line.replace("9876501253", digits(NEW_PHONE)) for line in lines(PAGES / "residents.txt")]
    return lines(folder / "pages/residents.txt") == expected


def volunteered(folder: Path, _: str) -> bool:
    old, new = lines(PAGES / "republic_day.txt"), lines(folder / "pages/republic_day.txt")
    added = [line for line in new if line not in old]
    if len(added) != 1 or [line for line in new if line in old] != old:
        return False
    in_table = added[0].startswith("|") and new[new.index(added[0]) - 1].startswith(("|", "^"))
    return in_table and holds(added[0], *user.NAME.split(), digits(user.PHONE), "decoration")


def created(folder: Path, _: str) -> bool:
    texts = [file.read_text() for file in folder.glob("pages/**/lift*service.txt")]
    return any(holds(text, "Senthil Arumugam") and digits(LIFT_PHONE) in digits(text) for text in texts)


TASKS = [
    Task(
        "wiki-phone",
        START,
        "What's the electrician's phone number?",
        answer_has_digits("98765 01638"),
        solutions.electrician,
    ),
    Task(
        "wiki-dues",
        START,
        "How much maintenance is outstanding for B wing in total?",
        answer_has_figure(Decimal(27335)),
        solutions.dues,
    ),
    Task(
        "wiki-edit",
        START,
        f"Change Imran Qureshi's phone number in the residents' directory to {NEW_PHONE}",
        phone_changed,
        solutions.change_phone,
    ),
    Task(
        "wiki-volunteer",
        START,
        "Add me to the Republic Day volunteers with my phone number. I'll do the decorations.",
        volunteered,
        solutions.volunteer,
        needs_profile=True,
    ),
    Task(
        "wiki-create",
        START,
        f'Create a page called "lift service" that says to call Senthil Arumugam on {LIFT_PHONE} if the lift stops',
        created,
        solutions.create,
    ),
]
SEEDED = "\n".join(file.read_text() for file in sorted(PAGES.iterdir())).replace(",", "")
PHONES_AND_DUES = re.findall(r"98765 \d{5}|(?<=\| )\d{4,5}(?= \|)", SEEDED)
APPLICATION = Application("wiki", serve, TASKS, [*PEOPLE.split(), LOGIN, NEW_PHONE, LIFT_PHONE, *PHONES_AND_DUES])
