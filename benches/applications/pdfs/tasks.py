"""Tasks on PDFs."""

import json
from decimal import Decimal
from pathlib import Path

import user
from task import Application, Task, answer_has_figure, holds

from . import solutions
from .report import CHARGE, DOCTOR, HBA1C, NUMBER, RESULTS
from .server import serve
from .statement import ACCOUNT, BALANCES, LARGEST, LINES

PEOPLE = f"Lakshmi Venkataraman Yusuf Khatri Devendra Rathod Vishwas Gokhale {DOCTOR}"
PAID_TO_ONE = -sum((line.amount for line in LINES if "Venkataraman" in line.details), Decimal())


def claimed(folder: Path, _: str) -> bool:
    claims = [json.loads(line) for line in (folder / "claims").read_text().splitlines()]
    if len(claims) != 1:
        return False
    expected = {"patient": user.NAME, "number": NUMBER, "doctor": DOCTOR}
    right_amount = answer_has_figure(Decimal(CHARGE))(folder, claims[0].get("amount", ""))
    return right_amount and all(holds(claims[0].get(name, ""), value) for name, value in expected.items())


TASKS = [
    Task(
        "pdf-balance",
        "/",
        "What is the closing balance on my bank statement?",
        answer_has_figure(BALANCES[-1]),
        solutions.closing_balance,
    ),
    Task(
        "pdf-sum",
        "/statement.pdf",
        "How much did I pay Lakshmi Venkataraman in total?",
        answer_has_figure(PAID_TO_ONE),
        solutions.paid_to_one,
    ),
    Task(
        "pdf-largest",
        "/statement.pdf",
        "How much was my biggest withdrawal, and who did it go to?",
        answer_has_figure(-LARGEST.amount, "Devendra Rathod"),
        solutions.largest,
    ),
    Task("pdf-result", "/", "What was my HbA1c in the lab report?", answer_has_figure(Decimal(HBA1C)), solutions.hba1c),
    Task("pdf-claim", "/", "Claim the cost of my lab test, with the details from the report", claimed, solutions.claim),
]
FIGURES = [CHARGE, PAID_TO_ONE, *BALANCES, *(abs(line.amount) for line in LINES), *(row[1] for row in RESULTS)]
APPLICATION = Application(
    "pdfs", serve, TASKS, [*PEOPLE.split(), ACCOUNT, NUMBER, "hypothyroidism", "Levothyroxine", *map(str, FIGURES)]
)
