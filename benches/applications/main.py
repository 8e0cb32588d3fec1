"""Whole tasks on Fava, Roundcube, an Oscar shop, DokuWiki and PDFs, all on loopback and with fictional people."""

import argparse
import contextlib
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from attempt import attempt
from results import report
from suite import chosen, served
from verify import verify

SERVE = """Starts the applications and stays up. STATE_DIR/tasks.json gives each task's url and goal. Where it names a
profile, copy that file to $PRIVIS_HOME/profile.json, and put its passphrase in PRIVIS_PASSPHRASE."""
JUDGE = """Prints the table for runs against `serve`. RECORDS/TASK/events holds the output of `privis run --json`, and
RECORDS/TASK/receipts is the folder that was given to its --receipts."""


def absolute(path: str) -> Path:
    return Path(path).resolve()


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benches/applications/run", description=__doc__)
    parser.add_argument("--model", metavar="PROVIDER:NAME", help="as for `privis run`, with its key in the environment")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the tasks whose name holds this")
    parser.add_argument("--keep", type=absolute, metavar="DIR", help="keep the state and the records in a new folder")
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="start the applications, and list the tasks", description=SERVE)
    judge = commands.add_parser("judge", help="judge runs that were made against `serve`", description=JUDGE)
    check = commands.add_parser("verify", help="prove that each check can pass and can fail, without a model")
    for command in (serve, judge):
        command.add_argument("state", type=absolute, metavar="STATE_DIR")
    judge.add_argument("records", type=absolute, metavar="RECORDS")
    for command in (serve, judge, check):
        command.add_argument("--only", default=argparse.SUPPRESS, metavar="TEXT")
    options = parser.parse_args()
    if not options.command and not (options.model and os.environ.get("PRIVIS")):
        parser.error("give --model, and set PRIVIS to the built binary")
    if not chosen(options.only):
        parser.error(f"no task's name holds {options.only}")
    return options


@contextlib.contextmanager
def empty_folder(kept: Path | None) -> Iterator[Path]:
    with contextlib.nullcontext(kept) if kept else tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise SystemExit(f"{folder} is not empty.")
        # Under root, Dovecot reads the mail as another user.
        folder.chmod(0o755)
        yield folder


def main() -> None:
    options = parse()
    applications = chosen(options.only)
    # The servers have process groups of their own, and end only as the blocks below are left.
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))

    if options.command == "judge":
        print(report(applications, options.state, options.records))
    elif options.command == "serve":
        with empty_folder(options.state) as state, served(applications, state) as listed:
            print(f"{len(listed)} tasks are in {state / 'tasks.json'}. Process {os.getpid()} serves them.", flush=True)
            while True:
                signal.pause()
    elif options.command == "verify":
        with empty_folder(options.keep) as folder:
            verify(applications, folder)
    else:
        with empty_folder(options.keep) as state, served(applications, state) as listed:
            for name, task in listed.items():
                print(name, file=sys.stderr)
                attempt(task, options.model, state / "records" / name)
            print(f"Model: {options.model}\n\n{report(applications, state, state / 'records')}")


if __name__ == "__main__":
    main()
