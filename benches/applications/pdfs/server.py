"""A small site with the two PDFs, and a claim form that keeps what it gets."""

import json
from contextlib import AbstractContextManager
from email.message import Message
from pathlib import Path
from urllib.parse import parse_qsl

import user
from driver import Response, serving

from .report import report
from .statement import statement

HOME = """<ul>
<li><a href="/statement.pdf">Bank statement, July to September 2026</a>
<li><a href="/report.pdf">Lab report, December 2026</a>
<li><a href="/claim">Claim a medical expense</a>
</ul>"""
FIELDS = {"patient": "Patient's name", "number": "Report number", "doctor": "Referring doctor", "amount": "Amount (Rs)"}
INPUTS = "".join(f'<p><label>{label} <input name="{name}" required></label>' for name, label in FIELDS.items())
CLAIM = f'<form method="post" action="/claimed">{INPUTS}<p><button>Submit claim</button></form>'


def page(title: str, content: str) -> Response:
    header = f'<nav><a href="/">My documents</a> | Signed in as {user.NAME}</nav>'
    html = f'<!doctype html><html lang="en"><title>{title}</title>{header}<h1>{title}</h1>{content}'
    return 200, [("Content-Type", "text/html; charset=utf-8")], html.encode()


def serve(folder: Path) -> AbstractContextManager[str]:
    (folder / "claims").touch()
    pdf = [("Content-Type", "application/pdf")]
    routes: dict[str, Response] = {
        "/": page("My documents", HOME),
        "/claim": page("Claim a medical expense", CLAIM),
        "/claimed": page("Claim received", "<p>We will write to you within five working days."),
        "/statement.pdf": (200, pdf, statement()),
        "/report.pdf": (200, pdf, report()),
    }

    def respond(path: str, _headers: Message, body: bytes) -> Response:
        if path == "/claimed" and body:
            with open(folder / "claims", "a") as claims:
                print(json.dumps(dict(parse_qsl(body.decode()))), file=claims)
        return routes.get(path, (404, [], b""))

    return serving(respond)
