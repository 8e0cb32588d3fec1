"""A quarter's bank statement, of three pages."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate
from random import Random

import user

from .layout import document

ACCOUNT, OPENING = "50218834760192", Decimal("184562.35")
PAYEES = ["Daily Basket", "Green Cart", "Highway Fuels", "Lakshmi Venkataraman", "Wellness Chemist", "Yusuf Khatri"]


@dataclass(frozen=True)
class Line:
    day: date
    details: str
    # Negative for a withdrawal.
    amount: Decimal


def everyday(number: int) -> Line:
    chance = Random(number)
    day = date(2026, 7, 1) + timedelta(days=chance.randrange(92))
    return Line(day, f"UPI/{chance.choice(PAYEES)}", -Decimal(chance.randint(15000, 420000)).scaleb(-2))


LARGEST = Line(date(2026, 8, 19), "NEFT/Devendra Rathod", Decimal("-47385.50"))
MONTHLY = [(1, "Salary", "97418.25"), (3, "NEFT/Vishwas Gokhale/Rent", "-26500.00")]
FIXED = [Line(date(2026, month, day), what, Decimal(amount)) for month in (7, 8, 9) for day, what, amount in MONTHLY]
LINES = sorted([LARGEST, *FIXED, *map(everyday, range(78))], key=lambda line: line.day)
BALANCES = list(accumulate((line.amount for line in LINES), initial=OPENING))


def statement() -> bytes:
    rows = [["Date", "Details", "Withdrawal", "Deposit", "Balance"]]
    for line, balance in zip(LINES, BALANCES[1:], strict=True):
        amounts = [f"{-line.amount:,}", ""] if line.amount < 0 else ["", f"{line.amount:,}"]
        rows.append([f"{line.day:%d/%m/%Y}", line.details, *amounts, f"{balance:,}"])
    lines = [
        f"Account holder: {user.NAME}",
        f"Address: {user.ADDRESS}",
        f"Account number: {ACCOUNT}",
        "Period: 1 July 2026 to 30 September 2026",
        f"Opening balance: Rs {OPENING:,}",
    ]
    return document("Sahyadri Bank: account statement", lines, rows, 2, f"Closing balance: Rs {BALANCES[-1]:,}")
