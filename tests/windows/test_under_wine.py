"""The Windows packages under Wine. `run` prepares the prefix. WebView2 cannot be had there."""

import contextlib
import json
import os
import shlex
import shutil
import socket
import subprocess
import tempfile
import threading
import time
import unittest
import urllib.request
import zipfile
from pathlib import Path

from driver import environment, free_port, serving, started

ROOT = Path(__file__).parents[2]
DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
PACKAGES = Path(os.environ["PACKAGES"])
FORM = b"""<title>Join</title><p>Your PAN: BNZPM2501F<form method=post action=/sent>
<label>Full name <input name=name></label> <label>Email <input name=email type=email></label> <button>Submit</button>"""


def wine(*command, stdin=None, **settings):
    env = environment(**settings)
    return subprocess.run(["wine", *command], input=stdin, env=env, capture_output=True, timeout=300, check=False)


def is_registered():
    return wine("reg", "query", r"HKCU\Software\RegisteredApplications", "/v", "PRIVIS").returncode == 0


@contextlib.contextmanager
def chromium_behind_a_port():
    """Yields the port for `browser_relay.c`. The browser gets the switches that PRIVIS gave, less Windows's paths."""

    def serve():
        link, _ = listener.accept()
        line = b"".join(iter(lambda: link.recv(1), b"\0")).decode()
        switches = [word for word in shlex.split(line, posix=False)[1:] if "\\" not in word and "io-pipes" not in word]
        own = [f"--user-data-dir={profile}", "--no-sandbox"]
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&0', "sh", *switches, *own]
        with link:
            subprocess.run(command, stdin=link, stderr=subprocess.DEVNULL, timeout=120, check=False)

    with socket.create_server(("127.0.0.1", 0)) as listener, tempfile.TemporaryDirectory() as profile:
        browser = threading.Thread(target=serve, daemon=True)
        browser.start()
        yield str(listener.getsockname()[1])
        browser.join(30)


class Installer(unittest.TestCase):
    def test_it_installs_a_working_program_and_removes_itself(self):
        folder = DRIVE / "Installed"
        self.assertEqual(wine(next(PACKAGES.glob("*-setup.exe")), "/S", r"/D=C:\Installed").returncode, 0)
        self.assertEqual(wine(folder / "bin/privis.exe", "models", "list").stdout.count(b" ready "), 5)
        self.assertTrue(is_registered() and list(DRIVE.glob("users/**/PRIVIS.lnk")))

        self.assertEqual(wine(folder / "uninstall.exe", "/S").returncode, 0)
        # It goes on in a copy of itself.
        deadline = time.monotonic() + 60
        while (folder.exists() or is_registered()) and time.monotonic() < deadline:
            time.sleep(0.5)
        self.assertFalse(folder.exists() or is_registered() or list(DRIVE.glob("users/**/PRIVIS.lnk")))


class Program(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with zipfile.ZipFile(next(PACKAGES.glob("*.zip"))) as archive:
            archive.extractall(DRIVE / "Unpacked")
        cls.program = str(next(DRIVE.glob("Unpacked/*/bin/privis.exe")))

    def test_it_finds_in_a_text_what_the_linux_program_finds(self):
        texts = [
            "Dear Kavita Raghunathan, your PAN BNZPM2501F is linked to 98200 12345 and kavita.r@example.org.",
            "श्री रमेश कुमार का आधार 2341 2341 2346 है।",
            "Mr Okonkwo of 14 Temple Street, Mandaveli, Chennai 600028 is treated for type 2 diabetes.",
        ]
        lines = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
        on_linux = subprocess.run(
            [os.environ["PRIVIS"], "redact", "--jsonl"], input=lines, capture_output=True, check=True
        )
        self.assertIn(b"NAME_1", on_linux.stdout)
        self.assertEqual(wine(self.program, "redact", "--jsonl", stdin=lines).stdout, on_linux.stdout)

    def test_it_redacts_a_scanned_pdf_in_a_process_of_its_own(self):
        out = DRIVE / "redacted.pdf"
        ended = wine(self.program, "redact", ROOT / "fixtures/documents/scan.pdf", "--out", out)
        self.assertEqual((ended.returncode, out.exists()), (0, True), ended.stderr)

    def test_it_serves_a_plan(self):
        port = free_port()
        context = json.loads((ROOT / "fixtures/demo-form/sanitized-context.json").read_text())
        request = {"version": 1, "redacted": True, "goal": "Click Home", "sanitizedContext": context}
        command = ["wine", self.program, "serve", "--port", str(port), "--model", "offline"]
        with started(command, port, DRIVE / "serve.log", env=environment()):
            sent = urllib.request.Request(
                f"http://127.0.0.1:{port}/plan", json.dumps(request).encode(), {"Content-Type": "application/json"}
            )
            with urllib.request.urlopen(sent, timeout=30) as reply:
                self.assertEqual(json.load(reply)["action"], {"type": "click", "targetId": "e2"})

    def test_without_webview2_it_says_so_and_names_the_other_engine(self):
        ended = wine(self.program, "run", "--url", "http://127.0.0.1:9/", "--goal", "Look", "--model", "offline")
        self.assertRegex((ended.stdout + ended.stderr).decode(), "WebView2 Runtime is missing.*--engine chromium")

    def test_it_fills_a_form_in_chromium_from_the_released_profile(self):
        home, received = DRIVE / "home", []
        home.mkdir()
        shutil.copy(ROOT / "fixtures/profile/v1.json", home / "profile.json")

        def respond(path, _headers, body):
            received.extend([body] if path == "/sent" else [])
            return 200, [("Content-Type", "text/html")], b"<h1>Thank you</h1>" if path == "/sent" else FORM

        with serving(respond) as site, chromium_behind_a_port() as port:
            ended = wine(
                *[self.program, "run", "--json", "--engine", "chromium", "--model", "offline", "--mode", "trusted"],
                *["--url", site, "--goal", "Fill this in for me and submit it"],
                stdin=b"y\n" * 5,
                PRIVIS_HOME=r"C:\home",
                PRIVIS_PASSPHRASE="café by the lake",
                PRIVIS_BROWSER=r"C:\browser.exe",
                RELAY_PORT=port,
            )
        result = json.loads(ended.stdout.splitlines()[-1])
        self.assertEqual(
            (result["status"], received), ("done", [b"name=Anika+Nair&email=anika%40mail.example"]), result
        )


if __name__ == "__main__":
    unittest.main()
