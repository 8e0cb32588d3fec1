"""Datasette, unchanged, on a table of fictional patients. No view sends a name, a diagnosis, a medicine or a fee."""

import contextlib
import sqlite3
import sys
from pathlib import Path

import pytest
from driver import free_port, started
from reports import assert_no_figure_sent, assert_personal, read, texts
from scripted import play

PATIENTS = [
    ("Nalini Kurup", 58, "Rheumatoid arthritis", "Hydroxychloroquine", "2026-02-11", 1850.0),
    ("Tenzin Wangdi", 34, "Tuberculosis", "Rifampicin", "2026-02-12", 640.5),
    ("Farhan Qureshi", 47, "Bipolar disorder", "Lithium", "2026-02-12", 2275.0),
    ("Bhavna Solanki", 29, "Endometriosis", "Dienogest", "2026-02-16", 3120.0),
    ("Joseph Lyngdoh", 71, "Parkinson's disease", "Syndopa Plus", "2026-02-19", 1495.0),
    ("Meenal Gokhale", 63, "Glaucoma", "Latanoprost", "2026-02-23", 985.0),
]
PERSONAL = [word for name, _, diagnosis, drug, *_ in PATIENTS for word in (*name.split(), diagnosis[:9], drug[:7])]
VIEWS = [
    "/patients",
    "/patients/3",
    "/patients?_facet=diagnosis&_facet=medicine",
    "/patients?diagnosis=Glaucoma",
    "?sql=select+medicine,+sum(fee)+from+patients+group+by+medicine",
]


@pytest.fixture(scope="module")
def clinic(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("datasette"), free_port()
    with contextlib.closing(sqlite3.connect(folder / "clinic.db")) as database, database:
        database.execute("create table patients (id integer primary key, name, age, diagnosis, medicine, visit, fee)")
        database.executemany("insert into patients values (null, ?, ?, ?, ?, ?, ?)", PATIENTS)
    command = [sys.executable, "-m", "datasette", "serve", "--port", str(port), Path(folder, "clinic.db")]
    with started(command, port, folder / "server.log"):
        yield f"http://127.0.0.1:{port}/clinic"


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_sends_its_heads_and_nothing_personal(clinic, view):
    outcome = read(clinic + view)
    assert_personal(outcome)
    outcome.assert_never_sent(*PERSONAL)
    assert_no_figure_sent(outcome)
    assert any("medicine" in text for text in texts(outcome))


def test_a_planner_filters_by_a_name_that_it_cannot_read(clinic):
    def script(page):
        yield from page.act("select", ".*", "combobox", option="name")
        yield from page.act("type", ".*", "textbox", text=page.from_goal("NAME")[0])
        yield from page.click("Apply", "button")
        yield {"type": "done", "answer": " ".join(cell["name"] for cell in page.listed(r"SENSITIVE_\d+"))}

    outcome = play(f"{clinic}/patients", "What is Tenzin Wangdi being treated for, and with what?", script)
    outcome.assert_ended("done")
    assert outcome.result["answer"] == "Tuberculosis Rifampicin"
    outcome.assert_never_sent(*PERSONAL)
