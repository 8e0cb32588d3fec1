"""Proves that each check fails on the untouched state, passes once its task is done, and ignores the other tasks."""

import json
from pathlib import Path

from leaks import leaked
from suite import served
from task import Application
from visitor import Visitor


def faults(app: Application, state: Path, backwards: bool) -> list[str]:
    """Doing the tasks in both orders puts each one before and after every other."""
    found = []
    answers: dict[str, str] = {}
    with served([app], state) as listed:
        for step in [None, *(app.tasks[::-1] if backwards else app.tasks)]:
            if step:
                answers[step.name] = step.solution(Visitor(listed[step.name]["url"])) or ""
            for task in app.tasks:
                # Until it is done, a task is offered its own goal and the others' answers.
                answer = answers.get(task.name, " ".join([task.goal, *answers.values()]))
                if task.check(state / app.name, answer) != (task.name in answers):
                    verdict = "fails" if task.name in answers else "passes"
                    found.append(f"{task.name} {verdict} after {step.name if step else 'seeding'}, with {answer!r}")
    return found


def verify(applications: list[Application], folder: Path) -> None:
    found = []
    for app in applications:
        sent = leaked(app.personal, [json.dumps(app.personal)])
        found += [f"{value} would not be found in a request" for value in app.personal if value not in sent]
        for backwards in (False, True):
            state = folder / f"{app.name}-{'backwards' if backwards else 'forwards'}"
            state.mkdir()
            found += faults(app, state, backwards)
    if found:
        raise SystemExit("\n".join(found))
    print(f"Each of {sum(len(app.tasks) for app in applications)} checks fails before its task, and passes after it.")
