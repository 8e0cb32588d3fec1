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
from collections.abc import Iterator
from pathlib import Path

from driver import environment
from processes import cpu_seconds, memory_mib

ROUNDS = 31
IDLE_S = 20
WIDTH = 1600
# A field that takes keys has this outline in both programs. It is wider than any button.
FOCUS_RING = re.compile(rb"(?:\x57\x6b\x0f.){400}", re.DOTALL)


@contextlib.contextmanager
def running(command: list[str], env: dict[str, str] | None = None) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_for_ring(screen: mmap.mmap, shown: bool) -> None:
    top, deadline = len(screen) - 4 * WIDTH * 1000, time.monotonic() + 60
    while bool(FOCUS_RING.search(screen, top, top + 4 * WIDTH * 220)) != shown:
        if time.monotonic() > deadline:
            sys.exit("a window did not come or go within a minute")
        time.sleep(0.004)


def start_ms(command: list[str], env: dict[str, str], screen: mmap.mmap) -> float:
    wait_for_ring(screen, shown=False)
    time.sleep(0.5)
    began = time.perf_counter()
    with running(command, env):
        wait_for_ring(screen, shown=True)
        return 1000 * (time.perf_counter() - began)


def main() -> int:
    commands = {"PRIVIS": [os.environ["PRIVIS"]], "bare wry": [sys.argv[1]]}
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
        envs = {"PRIVIS": env, "bare wry": env | bare}
        stack.enter_context(running(["openbox", "--sm-disable"], env))
        dump = stack.enter_context(Path(folder, "Xvfb_screen0").open("rb"))
        screen = mmap.mmap(dump.fileno(), 0, prot=mmap.PROT_READ)

        rounds = [{name: start_ms(commands[name], envs[name], screen) for name in commands} for _ in range(ROUNDS + 1)]
        ours, theirs = (statistics.median(each[name] for each in rounds[1:]) for name in commands)
        print(
            f"Start, {'with' if sandboxed else 'without'} the sandbox: PRIVIS {ours:.0f} ms, bare wry {theirs:.0f} ms"
        )
        print(f"That is {ours / theirs:.2f} times as long; the target is 1.5.")

        with running(commands["PRIVIS"], env) as window:
            time.sleep(8)
            before = cpu_seconds(window.pid)
            time.sleep(IDLE_S)
            used = cpu_seconds(window.pid) - before
            print(f"Idle: {used:.2f} s of CPU in {IDLE_S} s, and {memory_mib(window.pid):.0f} MiB")
    return 0 if ours <= 1.5 * theirs else 1


if __name__ == "__main__":
    sys.exit(main())
