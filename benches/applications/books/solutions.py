"""The tasks, done through Fava's API."""

from typing import Any

from visitor import Visitor

from .ledger import CARD, CASH, DOCTOR, GROCERIES, REPAIRS

API = "/household-books/api/"


def first_row(visitor: Visitor, query: str) -> Any:
    return visitor.send("GET", API + "query", params={"query_string": query}).json()["data"]["rows"][0]


def groceries(visitor: Visitor) -> str:
    return str(first_row(visitor, f"select sum(number) where account = '{GROCERIES}' and month = 3"))


def card_debt(visitor: Visitor) -> str:
    return str(first_row(visitor, f"select sum(number) where account = '{CARD}'"))


def dearest_repair(visitor: Visitor) -> str:
    return str(first_row(visitor, f"select payee, number where account = '{REPAIRS}' order by number desc"))


def add(visitor: Visitor) -> None:
    postings = [{"account": REPAIRS, "amount": "1850 INR"}, {"account": CASH, "amount": ""}]
    entry = {"t": "Transaction", "date": "2026-12-14", "flag": "*", "payee": "Ramesh Gaikwad", "narration": "Tap"}
    rest = {"meta": {}, "tags": [], "links": [], "postings": postings}
    visitor.send("PUT", API + "add_entries", json={"entries": [entry | rest]})


def correct(visitor: Visitor) -> None:
    entry = {"entry_hash": first_row(visitor, "select id where date = 2026-06-09")[0]}
    old = visitor.send("GET", API + "source_slice", params=entry).json()["data"]
    new = {"source": old["slice"].replace(GROCERIES, DOCTOR), "sha256sum": old["sha256sum"]}
    visitor.send("PUT", API + "source_slice", json=entry | new)
