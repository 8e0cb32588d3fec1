"""All the applications, and the list of their tasks."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import books.tasks
import mail.tasks
import pdfs.tasks
import shop.tasks
import user
import wiki.tasks
from driver import Json
from task import Application

APPLICATIONS = [module.APPLICATION for module in (books.tasks, mail.tasks, shop.tasks, wiki.tasks, pdfs.tasks)]


def chosen(text: str) -> list[Application]:
    """With only the tasks whose name holds this text."""
    narrowed = [replace(app, tasks=[task for task in app.tasks if text in task.name]) for app in APPLICATIONS]
    return [app for app in narrowed if app.tasks]


@contextlib.contextmanager
def served(applications: list[Application], state: Path) -> Iterator[dict[str, Json]]:
    """Yields what `privis run` needs for each task, which is also written to `tasks.json`."""
    profile = state / "profile.json"
    user.write_profile(profile)
    listed = {}
    with contextlib.ExitStack() as stack:
        for app in applications:
            (state / app.name).mkdir()
            address = stack.enter_context(app.serve(state / app.name))
            for task in app.tasks:
                listed[task.name] = {"url": address + task.start, "goal": task.goal}
                if task.needs_profile:
                    listed[task.name] |= {"profile": str(profile), "passphrase": user.PASSPHRASE}
        (state / "tasks.json").write_text(json.dumps(listed, indent=2))
        yield listed
