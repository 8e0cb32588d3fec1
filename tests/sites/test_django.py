"""Django's admin, unchanged. Each test checks the database, and that no person's data was sent."""

import os
import sys
from pathlib import Path

import django
import pytest
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.test import Client
from driver import free_port, run, signed_in, started
from scripted import play

PEOPLE = [
    ("tbhandari", "Tanvi", "Bhandari", "tanvi.b@example.org", True),
    ("ofernandes", "Oswin", "Fernandes", "oswin77@example.net", False),
    ("lmarak", "Lumina", "Marak", "lumina.m@example.com", False),
]
KEEPER = ("hzutshi", "Hemant", "Zutshi", "hemant.z@example.org")
PERSONAL = [value for person in [*PEOPLE, KEEPER] for value in person[:4]]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("django"), free_port()
    os.environ.update(DJANGO_SETTINGS_MODULE="django_site.settings", SITE_DATABASE=str(folder / "site.db"))
    django.setup()
    call_command("migrate", verbosity=0)
    command = [sys.executable, "-m", "django", "runserver", "--noreload", f"127.0.0.1:{port}"]
    with started(command, port, folder / "server.log", cwd=Path(__file__).parent):
        yield f"http://127.0.0.1:{port}/admin/"


@pytest.fixture
def users(site):
    users = get_user_model().objects
    users.all().delete()
    for username, first, last, email, staff in PEOPLE:
        users.create(username=username, first_name=first, last_name=last, email=email, is_staff=staff)
    return users


@pytest.fixture
def admin(site, users):
    """Opens a path of the admin, signed in."""
    username, first, last, email = KEEPER
    client = Client()
    client.force_login(users.create_superuser(username, email, first_name=first, last_name=last))
    return lambda path="": signed_in({"sessionid": client.cookies["sessionid"].value}, site + path)


def details(users, username):
    return users.values_list("first_name", "last_name", "email").get(username=username)


@pytest.mark.parametrize(
    "wording",
    [
        "Change the first name to {}, the last name to {} and the email to {}",
        "Set first name: {}, surname: {}, e-mail address: {}. Then save.",
        "Please update this user's first name, last name and email to {}, {} and {}.",
        'Enter "{}" as the first name, "{}" as the last name and {} as the email, and click Save',
    ],
)
def test_the_offline_planner_changes_a_user(admin, users, wording):
    new = ("Zubin", "Wadekar", "zubin.w@example.in")
    with admin(f"auth/user/{users.get(username='ofernandes').pk}/change/") as url:
        outcome = run(url, wording.format(*new), "--model", "offline")
    outcome.assert_ended("done")
    assert details(users, "ofernandes") == new
    assert len(outcome.approvals) == 1
    outcome.assert_never_sent(*PERSONAL, *new)


def test_the_offline_planner_finds_a_user_first(admin, users):
    goal = (
        "Open Users, search for lumina.m@example.com, open lumina.m@example.com and change the email to lm@example.in"
    )
    with admin() as url:
        outcome = run(url, goal, "--model", "offline")
    outcome.assert_ended("done")
    assert details(users, "lmarak") == ("Lumina", "Marak", "lm@example.in")
    outcome.assert_never_sent(*PERSONAL, "lm@example.in")


def test_search_and_edit(admin, users):
    def script(page):
        yield from page.click("Users", "link")
        yield from page.type("Search.*", page.from_goal("EMAIL")[0], role=None)
        yield from page.click("Search", "button")
        assert len(page.listed(r"EMAIL_\d+")) == 1
        yield from page.click(r"USERNAME_\d+", "link")
        yield from page.type("Last name:?", page.from_goal("NAME")[0])
        yield from page.click("Save", "button")

    with admin() as url:
        outcome = play(url, "Find the user oswin77@example.net and change the last name to Pinto", script)
    outcome.assert_ended("done")
    assert details(users, "ofernandes") == ("Oswin", "Pinto", "oswin77@example.net")
    assert len(outcome.approvals) == 1, "searching needs no approval, and saving does"
    outcome.assert_never_sent(*PERSONAL, "Pinto")


def test_filter(admin, users):
    def script(page):
        yield from page.click("No", "link")
        yield {"type": "done", "answer": " ".join(cell["name"] for cell in page.listed(r"EMAIL_\d+"))}

    with admin("auth/user/") as url:
        outcome = play(url, "List the emails of the users who are not staff", script, approve=False)
    outcome.assert_ended("done")
    assert set(outcome.result["answer"].split()) == set(users.filter(is_staff=False).values_list("email", flat=True))
    outcome.assert_never_sent(*PERSONAL)


def test_add(admin, users):
    def script(page):
        yield from page.click("Add user", "link")
        yield from page.type("Username:?", page.from_goal("USERNAME")[0])
        yield from page.act("set", "Disabled", "radio", value="true")
        yield from page.click("Save", "button")
        name = page.from_goal("NAME")[0]
        yield from page.type("First name:?", f"{name}.first")
        yield from page.type("Last name:?", f"{name}.last")
        yield from page.click("Save", "button")

    with admin("auth/user/") as url:
        outcome = play(url, "Add a user without a password. Username: kdsouza, full name: Keshav Dsouza", script)
    outcome.assert_ended("done")
    assert details(users, "kdsouza") == ("Keshav", "Dsouza", "")
    outcome.assert_never_sent(*PERSONAL, "Keshav", "Dsouza")


@pytest.mark.parametrize("approve", [True, False])
def test_delete_needs_approval(admin, users, approve):
    def script(page):
        yield from page.click("Delete", "link")
        yield from page.click("Yes, I.m sure", "button")

    with admin(f"auth/user/{users.get(username='lmarak').pk}/change/") as url:
        outcome = play(url, "Delete this user", script, approve=approve)
    outcome.assert_ended("done" if approve else "denied")
    assert outcome.approvals
    assert users.filter(username="lmarak").exists() != approve
    outcome.assert_never_sent(*PERSONAL)
