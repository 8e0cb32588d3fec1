"""A React form of Material UI components. Each test checks what it posted, and that no person's data was sent."""

import json

import pytest
from driver import TOOLS, run, serving
from scripted import play

PAGE = b"<!doctype html><meta charset=utf-8><title>Appointments</title><div id=app></div><script src=/form.js></script>"
BOOKING = {"name": "Ishaan Thakkar", "email": "i.thakkar@example.org", "service": "Renewal", "centre": "Kolkata"}
PERSONAL = ["Ishaan", "Thakkar"]


@pytest.fixture
def site():
    bookings = []

    def respond(path, _headers, body):
        if path == "/book":
            bookings.append(json.loads(body))
        if path == "/form.js":
            return 200, [("Content-Type", "text/javascript")], (TOOLS / "react/dist/form.js").read_bytes()
        return 200, [("Content-Type", "text/html")], PAGE

    with serving(respond) as url:
        yield url, bookings


def test_select_autocomplete_date_picker_and_dialog(site):
    def script(page):
        yield from page.type("Full name", page.from_goal("NAME")[0])
        yield from page.type("Email", page.from_goal("EMAIL")[0])
        yield from page.click("Service.*", "combobox")
        yield from page.click("Renewal", "option")
        yield from page.type("Centre", "Kol", role="combobox")
        assert [option["name"] for option in page.listed(".*", "option")] == ["Kolhapur", "Kolkata"]
        yield from page.click("Kolkata", "option")
        yield from page.click("Choose date", "button")
        yield from page.click("Next month", "button")
        yield from page.click("17", nth=-1)
        yield from page.click("(?i)Book", "button")
        yield from page.click("(?i)Confirm booking", "button")

    url, bookings = site
    outcome = play(url, "Book a renewal in Kolkata on 17 March. Name: Ishaan Thakkar, i.thakkar@example.org", script)
    outcome.assert_ended("done")
    assert bookings == [{**BOOKING, "day": "2027-03-17"}]
    outcome.assert_never_sent(*PERSONAL)


def test_the_offline_planner_books(site):
    url, bookings = site
    goal = "Book with name Ishaan Thakkar, email i.thakkar@example.org, service: Renewal and centre: Kolkata"
    outcome = run(url, goal, "--model", "offline")
    outcome.assert_ended("done")
    assert bookings == [BOOKING]
    outcome.assert_never_sent(*PERSONAL)
