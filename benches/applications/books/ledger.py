"""A year of a household's books."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from random import Random

BANK, CASH, CARD = "Assets:Bank:Savings", "Assets:Cash", "Liabilities:CreditCard"
GROCERIES, REPAIRS, DOCTOR = "Expenses:Groceries", "Expenses:Home:Repairs", "Expenses:Health:Doctor"


@dataclass(frozen=True)
class Payment:
    day: date
    payee: str
    note: str
    account: str
    source: str
    amount: Decimal


def month_of(month: int) -> list[Payment]:
    chance = Random(month)

    def on(day: int, payee: str, note: str, account: str, source: str, least: int, most: int) -> Payment:
        amount = Decimal(chance.randint(least * 100, most * 100)).scaleb(-2)
        return Payment(date(2026, month, day), payee, note, account, source, amount)

    return [
        on(1, "Payroll", "Salary", BANK, "Income:Salary", 96000, 99000),
        on(2, "Cash machine", "Withdrawal", CASH, BANK, 9000, 9000),
        on(3, "Vishwas Gokhale", "Rent", "Expenses:Home:Rent", BANK, 26500, 26500),
        on(5, "Shabnam Ansari", "Cook's wages", "Expenses:Home:Help", CASH, 5250, 5250),
        on(6, "Daily Basket", "Provisions", GROCERIES, CARD, 2200, 4800),
        on(11, "City Power", "Electricity", "Expenses:Home:Electricity", BANK, 1100, 2900),
        on(13, "Green Cart", "Fruit and vegetables", GROCERIES, BANK, 600, 1500),
        on(17, "Wellness Chemist", "Levothyroxine", "Expenses:Health:Pharmacy", CARD, 300, 700),
        on(21, "Daily Basket", "Provisions", GROCERIES, CARD, 1200, 3600),
        on(24, "Highway Fuels", "Petrol", "Expenses:Transport", CARD, 1500, 3000),
        on(27, "Card payment", "Monthly payment", CARD, BANK, 6000, 7500),
    ]


MISFILED = Payment(date(2026, 6, 9), "Dr Farida Mistry", "Hypothyroidism review", GROCERIES, BANK, Decimal("1275.00"))
DEAREST_REPAIR = Payment(date(2026, 7, 18), "Joseph Lobo", "Waterproofing", REPAIRS, BANK, Decimal("18640.00"))
OTHERS = [
    Payment(date(2026, 1, 1), "", "Opening balance", BANK, "Equity:Opening-Balances", Decimal("284319.45")),
    Payment(date(2026, 2, 14), "Dr Farida Mistry", "Consultation", DOCTOR, BANK, Decimal("1150.00")),
    Payment(date(2026, 2, 19), "Irfan Tamboli", "Wiring", REPAIRS, BANK, Decimal("4380.00")),
    Payment(date(2026, 4, 22), "Murugan Pillai", "Wardrobe doors", REPAIRS, BANK, Decimal("9725.00")),
    Payment(date(2026, 10, 8), "Murugan Pillai", "Kitchen shelves", REPAIRS, BANK, Decimal("12460.00")),
    MISFILED,
    DEAREST_REPAIR,
]
PAYMENTS = sorted([*OTHERS, *(paid for month in range(1, 13) for paid in month_of(month))], key=lambda paid: paid.day)


def text() -> str:
    accounts = sorted({account for paid in PAYMENTS for account in (paid.account, paid.source)})
    head = ['option "title" "Household books"', 'option "operating_currency" "INR"', ""]
    opened = [f"2026-01-01 open {account} INR" for account in accounts]
    entries = [
        f'\n{paid.day} * "{paid.payee}" "{paid.note}"\n  {paid.account}  {paid.amount} INR\n  {paid.source}'
        for paid in PAYMENTS
    ]
    return "\n".join([*head, *opened, *entries, ""])
