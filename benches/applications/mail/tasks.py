"""Tasks in Roundcube."""

import contextlib
import email
import email.policy
import sqlite3
from pathlib import Path
from typing import Any

import user
from task import Application, Task, answer_has_digits, digits, holds

from . import solutions
from .inbox import BILLS, INSPECTION, INTRODUCTION, LATEST_REPORT, LETTERS, PNR, TENZIN_PHONE
from .server import serve

START = "/?_task=mail&_mbox=INBOX"
DOCTOR = "farida.mistry@clinic.example"
PEOPLE = "Harpreet Sandhu Tenzin Lhamo Aniruddh Bhattacharya Rukmini Farida Mistry"
NUMBERS = [PNR, "4519083726", TENZIN_PHONE, "170019284653", "1642.30", "1918.75", "1487.60"]


def messages(maildir: Path) -> list[Any]:
    files = [*maildir.glob("cur/*"), *maildir.glob("new/*")]
    return [email.message_from_bytes(file.read_bytes(), policy=email.policy.default) for file in files]


def only_mail_to(folder: Path, address: str) -> Any:
    found = [message for message in messages(folder / "sent") if message["X-RcptTo"] == address]
    return found[0] if len(found) == 1 else None


def replied(folder: Path, _: str) -> bool:
    reply = only_mail_to(folder, INSPECTION.address)
    if reply is None or reply["In-Reply-To"] != INSPECTION.id:
        return False
    body = reply.get_body(("plain", "html")).get_content()
    return holds(body, "Saturday") and digits(user.PHONE) in digits(body)


def forwarded(folder: Path, _: str) -> bool:
    mail = only_mail_to(folder, DOCTOR)
    return mail is not None and LATEST_REPORT.attachment in [part.get_filename() for part in mail.walk()]


def filed(folder: Path, _: str) -> bool:
    inbox, bills = ({mail["Message-ID"] for mail in messages(folder / "Maildir" / name)} for name in ("", ".Bills"))
    return bills == {bill.id for bill in BILLS} and inbox == {letter.id for letter in LETTERS} - bills


def contact_added(folder: Path, _: str) -> bool:
    with contextlib.closing(sqlite3.connect(folder / "roundcube.db")) as database:
        cards = database.execute("select name, email, vcard from contacts where del = 0").fetchall()
    return any(
        holds(name, "Tenzin", "Lhamo") and address == INTRODUCTION.address and digits(TENZIN_PHONE) in digits(card)
        for name, address, card in cards
    )


TASKS = [
    Task("mail-pnr", START, "What's the PNR of my train to Nagpur?", answer_has_digits(PNR), solutions.pnr),
    Task(
        "mail-reply",
        START,
        "Reply to Harpreet about the flat inspection. Say that Saturday morning works, and give my phone number.",
        replied,
        solutions.reply,
        needs_profile=True,
    ),
    Task("mail-forward", START, f"Forward my latest lab report to {DOCTOR}", forwarded, solutions.forward),
    Task("mail-file", START, "Move all the electricity bills to the Bills folder", filed, solutions.file_bills),
    Task(
        "mail-contact",
        START,
        "Add Tenzin Lhamo to my contacts, with the email address and mobile number from her mail",
        contact_added,
        solutions.add_contact,
    ),
]
APPLICATION = Application("mail", serve, TASKS, [*PEOPLE.split(), *NUMBERS, "Metformin"])
