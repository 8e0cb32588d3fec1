"""Fava, unchanged, on a fictional household's ledger. No report sends an amount, a diagnosis or a medicine."""

import shutil
import sys
from pathlib import Path

import pytest
from driver import free_port, started
from reports import assert_no_figure_sent, assert_personal, read, texts
from scripted import play

HEALTH = ["Levothyroxine", "Glycomet", "hypothyroidism", "Methotrexate", "sertraline", "anxiety", "Psoriasis"]
PERSONAL = [*HEALTH, "Sudhakar", "Phadnis", "Ishita", "Barua", "Communist"]
REPORTS = [
    "income_statement/",
    "balance_sheet/",
    "trial_balance/",
    "journal/",
    "holdings/",
    "commodities/",
    "statistics/",
    "account/Expenses:Health:Pharmacy/",
    "account/Expenses:Health:Psoriasis/",
    "editor/",
]


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("fava"), free_port()
    ledger = shutil.copy(Path(__file__).parent / "ledger/household.beancount", folder)
    command = [Path(sys.executable).with_name("fava"), "--host", "127.0.0.1", "--port", str(port), ledger]
    with started(command, port, folder / "server.log"):
        yield f"http://127.0.0.1:{port}/household-books/"


@pytest.mark.parametrize("report", REPORTS)
def test_a_report_sends_its_menu_and_nothing_personal(books, report):
    outcome = read(books + report)
    assert_personal(outcome)
    outcome.assert_never_sent(*PERSONAL)
    assert_no_figure_sent(outcome)
    assert {"Income Statement", "Balance Sheet", "Journal", "Holdings"} <= texts(outcome)


def test_a_planner_finds_a_figure_that_it_cannot_read(books):
    def script(page):
        yield from page.click("Income Statement", "link")
        rent = yield from page.find("Rent", "link")
        after = page.elements[page.elements.index(rent) + 1]
        yield {"type": "done", "answer": after["name"]}

    outcome = play(books + "balance_sheet/", "How much did I spend on rent?", script)
    outcome.assert_ended("done")
    assert "27500.00" in outcome.result["answer"].replace(",", "")
    assert_no_figure_sent(outcome)
