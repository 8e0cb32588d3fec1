"""Gitea, unchanged. Each test checks its API, and that no person's data was sent."""

import base64
import getpass
import http.cookiejar
import json
import os
import re
import shutil
import subprocess
import tempfile
import urllib.parse
import urllib.request
from pathlib import Path

import pytest
from driver import TOOLS, free_port, signed_in, started
from scripted import play

USERNAME, PASSWORD, FULL_NAME, EMAIL = "nrajkhowa", "only-for-tests-7", "Nilofer Rajkhowa", "nilofer.r@example.org"
PERSONAL = [USERNAME, *FULL_NAME.split(), EMAIL]
REPOSITORY = f"{USERNAME}/pumps"
SETTINGS = """RUN_USER = {user}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
"""


class Gitea:
    def __init__(self, url):
        self.url, self.cookies = url, http.cookiejar.CookieJar()
        self.web = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(self.cookies))
        form = self.web.open(f"{url}/user/login").read().decode()
        token = re.search(r'name="_csrf" value="(.*?)"', form)[1]
        fields = {"_csrf": token, "user_name": USERNAME, "password": PASSWORD}
        self.web.open(f"{url}/user/login", urllib.parse.urlencode(fields).encode())

    def api(self, path, body=None, method=None):
        headers = {
            "Authorization": "Basic " + base64.b64encode(f"{USERNAME}:{PASSWORD}".encode()).decode(),
            "Content-Type": "application/json",
        }
        data = body and json.dumps(body).encode()
        return json.load(
            self.web.open(urllib.request.Request(f"{self.url}/api/v1/{path}", data, headers, method=method))
        )

    def page(self, path):
        return signed_in({cookie.name: cookie.value for cookie in self.cookies}, f"{self.url}/{path}")


@pytest.fixture(scope="module")
def gitea():
    # Gitea does not run as root.
    user, port = "nobody" if os.geteuid() == 0 else getpass.getuser(), free_port()
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "app.ini")
        settings.write_text(SETTINGS.format(user=user, port=port))
        for path in (folder, settings):
            shutil.chown(path, user)
        command = [shutil.copy(TOOLS / "gitea/bin/gitea", folder), "--work-path", folder, "--config", settings]
        options = {"user": user, "cwd": folder, "env": {"PATH": os.defpath, "HOME": folder, "USER": user}}
        account = ["--username", USERNAME, "--password", PASSWORD, "--email", EMAIL, "--must-change-password=false"]
        for step in (["migrate"], ["admin", "user", "create", *account]):
            subprocess.run([*command, *step], check=True, **options)
        with started([*command, "web"], port, Path(folder, "server.log"), **options):
            site = Gitea(f"http://127.0.0.1:{port}")
            site.api("user/settings", {"full_name": FULL_NAME}, "PATCH")
            site.api("user/repos", {"name": "pumps", "auto_init": True})
            for name, colour in [("bug", "#ee0701"), ("question", "#cc317c")]:
                site.api(f"repos/{REPOSITORY}/labels", {"name": name, "color": colour})
            yield site


def test_change_the_email(gitea):
    def script(page):
        yield from page.click("Account", "link")
        yield from page.type("Add New Email Address.*", page.from_goal("EMAIL")[0])
        yield from page.click("Add Email Address", "button")
        yield from page.click("Make Primary", "button")

    with gitea.page("user/settings") as url:
        outcome = play(url, "Change my email to nilu@example.in", script)
    outcome.assert_ended("done")
    assert gitea.api("user")["email"] == "nilu@example.in"
    outcome.assert_never_sent(*PERSONAL, "nilu@example.in")


def test_open_an_issue_with_a_label_and_comment_on_it(gitea):
    def script(page):
        yield from page.click("New Issue", "link")
        yield from page.type("Title", "The valve leaks")
        yield from page.type("Leave a comment", f"Call me on {page.from_goal('PHONE')[0]}.")
        yield from page.click("Labels.*", nth=-1)
        yield from page.click("bug")
        yield from page.click("Title", "textbox")
        yield from page.click("Create Issue", "button")
        yield from page.type("Leave a comment", f"Or write to {page.from_goal('EMAIL')[0]}.")
        yield from page.click("Comment", "button")

    goal = "Report the leaking valve as a bug, with my phone 90000 41736. Then comment with my email desk4@example.in"
    with gitea.page(f"{REPOSITORY}/issues") as url:
        outcome = play(url, goal, script)
    outcome.assert_ended("done")
    [issue] = gitea.api(f"repos/{REPOSITORY}/issues")
    assert (issue["title"], issue["body"]) == ("The valve leaks", "Call me on 90000 41736.")
    assert [label["name"] for label in issue["labels"]] == ["bug"]
    comments = gitea.api(f"repos/{REPOSITORY}/issues/{issue['number']}/comments")
    assert [comment["body"] for comment in comments] == ["Or write to desk4@example.in."]
    outcome.assert_never_sent(*PERSONAL, "41736", "desk4")
