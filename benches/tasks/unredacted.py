"""Builds the benchmark's own second binary, which hides nothing, from a patched copy of the source."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

PATCH = Path(__file__).resolve().with_name("unredacted.patch")
ROOT = PATCH.parents[2]
TOOLS = ROOT / ".tools/tasks"
PATCHED = [line.removeprefix("+++ b/") for line in PATCH.read_text().splitlines() if line.startswith("+++ b/")]


def apply_patch(copy: Path) -> None:
    command = ["patch", "--strip=1", "--fuzz=0", "--batch", "--forward", "--no-backup-if-mismatch", f"--input={PATCH}"]
    patched = subprocess.run(command, cwd=copy, capture_output=True, text=True)
    if patched.returncode:
        raise SystemExit(f"{patched.stdout}{patched.stderr}{PATCH} no longer fits the source. Bring it up to date.")


def check() -> None:
    with tempfile.TemporaryDirectory() as copy:
        for name in PATCHED:
            Path(copy, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, Path(copy, name))
        apply_patch(Path(copy))


def build() -> Path:
    """Shares the project's target folder, so that the dependencies are not built twice."""
    copy = TOOLS / "source"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "target", "node_modules", "benches"))
    apply_patch(copy)
    # Cargo goes by the files' times.
    for name in PATCHED:
        changed = max(PATCH.stat().st_mtime, (ROOT / name).stat().st_mtime)
        os.utime(copy / name, (changed, changed))

    command = [os.environ.get("CARGO", "cargo"), "build", "--release", f"--manifest-path={copy / 'Cargo.toml'}"]
    target = os.environ.get("CARGO_TARGET_DIR", "target")
    options = [f"--target-dir={target}", "--message-format=json-render-diagnostics"]
    built = subprocess.run([*command, *options], cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if built.returncode:
        raise SystemExit(f"The source does not build with {PATCH}.")
    [binary] = filter(None, (json.loads(line).get("executable") for line in built.stdout.splitlines()))
    # It must not lie beside the program, where it could be packaged or run by mistake.
    return Path(shutil.move(binary, TOOLS / Path(binary).name))
