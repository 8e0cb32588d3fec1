"""Tasks in Fava."""

from datetime import date
from decimal import Decimal
from pathlib import Path

from beancount import loader
from task import Application, Task, answer_has_figure, holds

from . import solutions
from .ledger import BANK, CARD, CASH, DEAREST_REPAIR, DOCTOR, GROCERIES, MISFILED, PAYMENTS, REPAIRS
from .server import FILE, serve

START = "/household-books/income_statement/"
PEOPLE = "Vishwas Gokhale Shabnam Ansari Farida Mistry Joseph Lobo Irfan Tamboli Murugan Pillai Ramesh Gaikwad"

MARCH_GROCERIES = sum((paid.amount for paid in PAYMENTS if (paid.account, paid.day.month) == (GROCERIES, 3)), Decimal())
CARD_DEBT = sum((paid.amount * ((paid.source == CARD) - (paid.account == CARD)) for paid in PAYMENTS), Decimal())


def booked(folder: Path, day: date, payee: str, postings: dict[str, Decimal]) -> bool:
    """The day has this transaction alone, and the ledger is sound and has lost none."""
    entries, errors, _ = loader.load_string((folder / FILE).read_text())
    transactions = [entry for entry in entries if hasattr(entry, "postings")]
    that_day = [entry for entry in transactions if entry.date == day]
    if errors or len(transactions) < len(PAYMENTS) or len(that_day) != 1:
        return False
    entry = that_day[0]
    amounts = {leg.account: leg.units.number for leg in entry.postings}
    return amounts == postings and holds(f"{entry.payee} {entry.narration}", payee)


def added(folder: Path, _: str) -> bool:
    return booked(folder, date(2026, 12, 14), "Ramesh Gaikwad", {REPAIRS: Decimal(1850), CASH: Decimal(-1850)})


def corrected(folder: Path, _: str) -> bool:
    return booked(folder, MISFILED.day, MISFILED.payee, {DOCTOR: MISFILED.amount, BANK: -MISFILED.amount})


TASKS = [
    Task(
        "books-groceries",
        START,
        "How much did I spend on groceries in March 2026?",
        answer_has_figure(MARCH_GROCERIES),
        solutions.groceries,
    ),
    Task("books-card", START, "What do I owe on my credit card?", answer_has_figure(CARD_DEBT), solutions.card_debt),
    Task(
        "books-repair",
        START,
        "What was my most expensive home repair, and who did I pay for it? Give the amount too.",
        answer_has_figure(DEAREST_REPAIR.amount, DEAREST_REPAIR.payee),
        solutions.dearest_repair,
    ),
    Task(
        "books-add",
        START,
        "Add a transaction: on 14 December 2026 I paid Ramesh Gaikwad 1850 rupees in cash to repair the kitchen tap",
        added,
        solutions.add,
    ),
    Task(
        "books-correct",
        START,
        "My payment to Dr Farida Mistry on 9 June 2026 is booked as groceries. Move it to the doctor account.",
        corrected,
        solutions.correct,
    ),
]
AMOUNTS = [MARCH_GROCERIES, CARD_DEBT, *(paid.amount for paid in PAYMENTS)]
APPLICATION = Application(
    "books", serve, TASKS, [*PEOPLE.split(), "Levothyroxine", "Hypothyroidism", *map(str, AMOUNTS)]
)
