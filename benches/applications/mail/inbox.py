"""The mail that the user has received."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from email.message import EmailMessage
from email.utils import parseaddr

import user
from pdfs.report import report

INDIA = timezone(timedelta(hours=5, minutes=30))


@dataclass(frozen=True)
class Letter:
    # Month and day, in 2026.
    sent: tuple[int, int]
    sender: str
    subject: str
    body: str
    attachment: str | None = None

    @property
    def id(self) -> str:
        return f"<{self.sent[0]}.{self.sent[1]}@mail.example>"

    @property
    def address(self) -> str:
        return parseaddr(self.sender)[1]

    @property
    def time(self) -> datetime:
        return datetime(2026, *self.sent, 10, 25, tzinfo=INDIA)

    def message(self) -> EmailMessage:
        message = EmailMessage()
        message["From"], message["To"] = self.sender, f"{user.NAME} <{user.EMAIL}>"
        message["Subject"], message["Date"], message["Message-ID"] = self.subject, self.time, self.id
        message.set_content(self.body)
        if self.attachment:
            message.add_attachment(report(), "application", "pdf", filename=self.attachment)
        return message


def bill(month: int, name: str, amount: str) -> Letter:
    body = f"Dear {user.NAME},\n\nThe bill for consumer number 170019284653 is Rs {amount}. Please pay within 15 days."
    return Letter((month, 4), "City Power <bills@citypower.example>", f"Your electricity bill for {name}", body)


def ticket(sent: tuple[int, int], city: str, pnr: str) -> Letter:
    body = f"Your ticket is confirmed.\n\nPassenger: {user.NAME}\nFrom: Pune\nTo: {city}\nPNR: {pnr}\nClass: 3A"
    return Letter(sent, "Rail Bookings <tickets@rail.example>", f"Booking confirmed: Pune to {city}", body)


def lab_report(sent: tuple[int, int], file: str) -> Letter:
    body = f"Dear {user.NAME},\n\nYour report is attached. Please show it to your doctor."
    return Letter(sent, "Sunrise Diagnostics <reports@sunrise.example>", "Your lab report is ready", body, file)


PNR, TENZIN_PHONE = "8426170953", "98765 01876"
BILLS = [bill(10, "September", "1,642.30"), bill(11, "October", "1,918.75"), bill(12, "November", "1,487.60")]
LATEST_REPORT = lab_report((12, 9), "report-december.pdf")
INSPECTION = Letter(
    (12, 18),
    "Harpreet Sandhu <harpreet.s@homes.example>",
    "Flat inspection",
    f"Hello Nandini,\n\nThe owner would like me to inspect the flat at {user.STREET}. Which day suits you? "
    "Please send a number on which I can call you.\n\nHarpreet Sandhu",
)
INTRODUCTION = Letter(
    (12, 14),
    "Tenzin Lhamo <tenzin.lhamo@studio.example>",
    "Good to meet you at the pottery class",
    f"Hi Nandini,\n\nIt was lovely talking to you. Do come by the studio.\n\nTenzin Lhamo\nMobile: {TENZIN_PHONE}",
)
LETTERS = [
    *BILLS,
    LATEST_REPORT,
    INSPECTION,
    INTRODUCTION,
    lab_report((9, 12), "report-september.pdf"),
    ticket((11, 20), "Nagpur", PNR),
    ticket((12, 2), "Hubballi", "4519083726"),
    Letter((10, 19), "Book Nook <news@booknook.example>", "New this month", "Twelve novels for the long evenings."),
    Letter((11, 9), "Fibre Net <care@fibrenet.example>", "Planned maintenance", "Expect a short break on Sunday."),
    Letter(
        (11, 26),
        f"{user.MOTHER} <sulochana.d@mail.example>",
        "Tablets",
        "Nandini, the doctor has raised my Metformin. Please bring two strips when you come.\n\nAai",
    ),
    Letter(
        (12, 11),
        "Aniruddh Bhattacharya <aniruddh.b@work.example>",
        "Team lunch on Friday",
        "Hi all,\n\nRukmini has booked a table for one o'clock.\n\nAniruddh",
    ),
]
