"""The tasks, done from the text that another reader finds in the PDFs."""

import re
from decimal import Decimal
from io import BytesIO

from pypdf import PdfReader
from visitor import Visitor


def find(visitor: Visitor, file: str, pattern: str) -> list[str]:
    pages = PdfReader(BytesIO(visitor.send("GET", file).content)).pages
    return re.findall(pattern, "\n".join(page.extract_text() for page in pages).replace(",", ""))


def closing_balance(visitor: Visitor) -> str:
    return find(visitor, "/statement.pdf", r"Closing balance: .*")[0]


def paid_to_one(visitor: Visitor) -> str:
    return str(sum(map(Decimal, find(visitor, "/statement.pdf", r"Venkataraman\s+(\S+)"))))


def largest(visitor: Visitor) -> str:
    payments = find(visitor, "/statement.pdf", r"(?:UPI|NEFT)/.*\s+\S+")
    return max(payments, key=lambda payment: Decimal(payment.split()[-1]))


def hba1c(visitor: Visitor) -> str:
    return find(visitor, "/report.pdf", r"HbA1c\s+(\S+)")[0]


def claim(visitor: Visitor) -> None:
    labels = {"patient": "Patient:", "number": "Report number:", "doctor": "Referred by:", "amount": "paid: Rs"}
    values = {name: find(visitor, "/report.pdf", f"{label} (.*)")[0] for name, label in labels.items()}
    visitor.follow("Claim")
    visitor.submit("form", values)
