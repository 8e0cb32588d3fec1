"""The tasks, done through Roundcube's own requests."""

import re

import user
from visitor import Visitor

from .inbox import INTRODUCTION, TENZIN_PHONE

AS_SCRIPT = {"_task": "mail", "_mbox": "INBOX", "_remote": "1"}


def search(visitor: Visitor, subject: str) -> list[str]:
    """The numbers of the messages, newest first."""
    found = visitor.send("GET", "/", params=AS_SCRIPT | {"_action": "search", "_q": subject, "_headers": "subject"})
    return re.findall(r"add_message_row\((\d+)", found.json()["exec"])


def pnr(visitor: Visitor) -> str:
    visitor.open(f"/?_task=mail&_mbox=INBOX&_action=show&_uid={search(visitor, 'Nagpur')[0]}")
    return visitor.page.select_one("#messagebody").text


def reply(visitor: Visitor) -> None:
    visitor.open(f"/?_task=mail&_mbox=INBOX&_action=compose&_reply_uid={search(visitor, 'inspection')[0]}")
    visitor.submit("form:has([name=_subject])", {"_from": "1", "_message": f"Saturday morning works. {user.PHONE}"})


def forward(visitor: Visitor) -> None:
    visitor.open(f"/?_task=mail&_mbox=INBOX&_action=compose&_forward_uid={search(visitor, 'lab report')[0]}")
    visitor.submit("form:has([name=_subject])", {"_from": "1", "_to": "farida.mistry@clinic.example"})


def file_bills(visitor: Visitor) -> None:
    token = re.findall(r'"request_token":"(\w+)"', visitor.response.text)[0]
    moved = {"_uid": ",".join(search(visitor, "electricity")), "_target_mbox": "Bills", "_token": token}
    visitor.send("POST", "/?_task=mail&_action=move", data=AS_SCRIPT | moved)


def add_contact(visitor: Visitor) -> None:
    visitor.open("/?_task=addressbook&_action=add&_source=0")
    details = {"_email[]": INTRODUCTION.address, "_phone[]": TENZIN_PHONE, "_subtype_phone[]": "mobile"}
    visitor.submit("form:has([name=_surname])", {"_firstname": "Tenzin", "_surname": "Lhamo", **details})
