"""The window's start beside a bare wry window's, and what it uses while idle."""

import contextlib
import mmap
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from driver import environment, serving
from processes import cpu_seconds, memory_mib

ROUNDS = 31
TABS = 50
IDLE_S = 20
WIDTH = 1600
# A field that takes keys has this outline in both programs. It is wider than any button.
RING_COLOUR, RING_WIDTH = b"\x57\x6b\x0f", 400


@contextlib.contextmanager
def running(command: list[str], env: dict[str, str] | None = None) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def pixels(screen: mmap.mmap, top: int, bottom: int) -> bytes:
    return screen[len(screen) - 4 * WIDTH * (1000 - top) : len(screen) - 4 * WIDTH * (1000 - bottom)]


def has_ring(screen: mmap.mmap) -> bool:
    """It is asked every few milliseconds, and must leave the processor to the window."""
    top = pixels(screen, 0, 220)
    return all(bytes([level]) * RING_WIDTH in top[channel::4] for channel, level in enumerate(RING_COLOUR))


def has_tabs(screen: mmap.mmap) -> bool:
    """The tab strip has letters far to the right of a single tab."""
    rows = (pixels(screen, y, y + 1)[4 * 500 : 4 * 900 : 4] for y in range(62, 74))
    return has_ring(screen) and any(min(row) < 140 < max(row) for row in rows)


def wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        if time.monotonic() > deadline:
            sys.exit("a window did not come or go within a minute")
        time.sleep(0.004)


def start_ms(
    command: list[str], env: dict[str, str], screen: mmap.mmap, is_ready: Callable[[mmap.mmap], bool]
) -> float:
    wait_until(lambda: not has_ring(screen))
    time.sleep(0.5)
    began = time.perf_counter()
    with running(command, env):
        wait_until(lambda: is_ready(screen))
        return 1000 * (time.perf_counter() - began)


def leave_tabs(command: list[str], env: dict[str, str], screen: mmap.mmap) -> None:
    """With an empty one in front, whose address bar has the keyboard as the bare window's field does."""
    page = (200, [("Content-Type", "text/html")], b"<title>Statement</title>")
    with serving(lambda *_: page) as site, running(command, env):
        wait_until(lambda: has_ring(screen))
        for n in range(TABS):
            subprocess.run([*command, f"{site}/{n}"], env=env, check=True)
            time.sleep(0.4)
        subprocess.run(command, env=env, check=True)
        wait_until(lambda: has_tabs(screen))
        time.sleep(1)


def start_keyring(folder: str, env: dict[str, str], stack: contextlib.ExitStack) -> dict[str, str]:
    """Gives the environment with a session bus of its own, on which an unlocked keyring answers."""
    config = Path(folder, "bus.conf")
    rules = (
        '<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>'
    )
    config.write_text(f"<busconfig><type>session</type><listen>unix:dir={folder}</listen>{rules}</busconfig>")
    bus = stack.enter_context(running(["dbus-daemon", f"--config-file={config}", "--print-address"])).stdout
    assert bus
    env = env | {"DBUS_SESSION_BUS_ADDRESS": bus.readline().decode().strip()}
    daemon = f"gnome-keyring-daemon --foreground --unlock --components=secrets --control-directory={folder}/keys"
    stack.enter_context(running(["bash", "-c", f"exec {daemon} < <(printf benchmark)"], env))
    wait_until(Path(folder, "keyrings/login.keyring").exists)
    return env


def main() -> int:
    commands = {
        "PRIVIS": [os.environ["PRIVIS"]],
        f"PRIVIS with {TABS} tabs": [os.environ["PRIVIS"]],
        "and a passphrase": [os.environ["PRIVIS"]],
        "bare wry": [sys.argv[1]],
    }
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x1000x24", "-nolisten", "tcp", "-fbdir", folder]
        display = stack.enter_context(running([*xvfb, "-noreset"])).stdout
        assert display
        env = environment(DISPLAY=f":{int(display.readline())}", PRIVIS_HOME=folder, XDG_DATA_HOME=folder)
        env |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1", "GTK_THEME": "Adwaita"}
        # The bare window gets what PRIVIS chooses for itself. PRIVIS still pays for trying the sandbox.
        doctor = subprocess.run([*commands["PRIVIS"], "doctor"], env=env, capture_output=True, text=True, check=False)
        sandboxed = re.search(r"(?mi)^ok\b.*sandbox", doctor.stdout) is not None
        bare = {"WEBKIT_FORCE_SANDBOX": str(int(sandboxed)), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        restoring = [
            start_keyring(folder, env, stack) | {"PRIVIS_HOME": f"{folder}/keyring"},
            env | {"PRIVIS_HOME": f"{folder}/passphrase", "PRIVIS_PASSPHRASE": "only for the benchmark"},
        ]
        stack.enter_context(running(["openbox", "--sm-disable"], env))
        dump = stack.enter_context(Path(folder, "Xvfb_screen0").open("rb"))
        screen = mmap.mmap(dump.fileno(), 0, prot=mmap.PROT_READ)

        for own in restoring:
            wait_until(lambda: not has_ring(screen))
            leave_tabs(commands["PRIVIS"], own, screen)
        signs = [has_ring, has_tabs, has_tabs, has_ring]
        starts = list(zip(commands.values(), [env, *restoring, env | bare], signs, strict=True))
        rounds = [[start_ms(command, own, screen, ready) for command, own, ready in starts] for _ in range(ROUNDS + 1)]
        times = [statistics.median(each) for each in zip(*rounds[1:], strict=True)]
        print(f"Start, {'with' if sandboxed else 'without'} the sandbox. The target is 1.5 times the bare window's.")
        for name, millis in zip(commands, times, strict=True):
            print(f"{name:22} {millis:5.0f} ms   {millis / times[-1]:.2f} times")

        with running(commands["PRIVIS"], env) as window:
            time.sleep(8)
            before = cpu_seconds(window.pid)
            time.sleep(IDLE_S)
            used = cpu_seconds(window.pid) - before
            print(f"Idle: {used:.2f} s of CPU in {IDLE_S} s, and {memory_mib(window.pid):.0f} MiB")
    return 0 if max(times) <= 1.5 * times[-1] else 1


if __name__ == "__main__":
    sys.exit(main())
