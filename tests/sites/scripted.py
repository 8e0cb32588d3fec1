"""A planner behind `POST /plan` that plays a script, and knows nothing but the sealed request."""

import json
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager
from email.message import Message

from driver import Json, Response, Run, run, serving

LOOKS = ["wait", "down", "down", "down", "up", "up", "up", "up"]

Steps = Iterator[Json]


class Page:
    """The latest request. A script is a generator that yields actions, mostly through these methods."""

    request: Json
    fault: Exception | None = None

    @property
    def elements(self) -> list[Json]:
        return self.request["sanitizedContext"]["elements"]

    def from_goal(self, category: str) -> list[str]:
        return re.findall(rf"\b{category}_\d+(?:\.[a-z]+)?", self.request["goal"])

    def listed(self, name: str, role: str | None = None) -> list[Json]:
        """The elements whose whole name matches this pattern."""
        return [e for e in self.elements if re.fullmatch(name, e["name"]) and role in (None, e["role"])]

    def find(self, name: str, role: str | None = None, nth: int = 0) -> Generator[Json, None, Json]:
        for look in LOOKS:
            if found := [e for e in self.listed(name, role) if "covered" not in e.get("states", [])]:
                return found[nth]
            yield {"type": "wait"} if look == "wait" else {"type": "scroll", "direction": look}
        raise LookupError(f"no {role or 'element'} {name!r} among {[(e['role'], e['name']) for e in self.elements]}")

    def on(self, element: Json, kind: str = "click", **fields: str) -> Steps:
        yield {"type": kind, "targetId": element["id"], **fields}
        result = self.request["lastStepResult"]
        assert result["ok"], f"{kind} on {element['name']!r}: {result}"

    def act(self, kind: str, name: str, role: str | None = None, nth: int = 0, **fields: str) -> Steps:
        element = yield from self.find(name, role, nth)
        yield from self.on(element, kind, **fields)

    def click(self, name: str, role: str | None = None, nth: int = 0) -> Steps:
        return self.act("click", name, role, nth)

    def type(self, name: str, text: str, role: str | None = "textbox") -> Steps:
        return self.act("type", name, role, text=text)


def playing(page: Page, steps: Steps) -> AbstractContextManager[str]:
    """Yields the planner's address. What the script raises ends the task, and is kept in `page.fault`."""

    def plan(_path: str, _headers: Message, body: bytes) -> Response:
        page.request = json.loads(body)
        try:
            action = next(steps, {"type": "done", "answer": "Finished"})
        except Exception as fault:
            page.fault = fault
            action = {"type": "ask_human", "reason": "The script failed"}
        return 200, [], json.dumps({"action": action}).encode()

    return serving(plan)


def play(url: str, goal: str, script: Callable[[Page], Steps], approve: bool = True) -> Run:
    page = Page()
    with playing(page, script(page)) as server:
        outcome = run(url, goal, "--server", server, approve=approve)
    if page.fault:
        raise page.fault
    return outcome
