"""A planner behind `POST /plan` that plays a script, and knows nothing but the sealed request."""

import json
import re

from driver import run, serving

LOOKS = ["wait", "down", "down", "down", "up", "up", "up", "up"]


class Page:
    """The latest request. A script is a generator that yields actions, mostly through these methods."""

    request = None

    @property
    def elements(self):
        return self.request["sanitizedContext"]["elements"]

    def from_goal(self, category):
        return re.findall(rf"\b{category}_\d+(?:\.[a-z]+)?", self.request["goal"])

    def listed(self, name, role=None):
        """The elements whose whole name matches this pattern."""
        return [e for e in self.elements if re.fullmatch(name, e["name"]) and role in (None, e["role"])]

    def find(self, name, role=None, nth=0):
        for look in LOOKS:
            if found := [e for e in self.listed(name, role) if "covered" not in e.get("states", [])]:
                return found[nth]["id"]
            yield {"type": "wait"} if look == "wait" else {"type": "scroll", "direction": look}
        raise LookupError(f"no {role} {name!r} among {[(e['role'], e['name']) for e in self.elements]}")

    def act(self, kind, name, role=None, nth=0, **fields):
        yield {"type": kind, "targetId": (yield from self.find(name, role, nth)), **fields}
        assert self.request["lastStepResult"]["ok"], f"{kind} on {name!r}: {self.request['lastStepResult']}"

    def click(self, name, role=None, nth=0):
        return self.act("click", name, role, nth)

    def type(self, name, text, role="textbox"):
        return self.act("type", name, role, text=text)


def play(url, goal, script, approve=True):
    page, faults = Page(), []
    steps = script(page)

    def plan(_path, _headers, body):
        page.request = json.loads(body)
        try:
            action = next(steps, {"type": "done", "answer": "Finished"})
        except Exception as fault:
            faults.append(fault)
            action = {"type": "ask_human", "reason": "The script failed"}
        return 200, [], json.dumps({"action": action}).encode()

    with serving(plan) as server:
        outcome = run(url, goal, "--server", server, approve=approve)
    if faults:
        raise faults[0]
    return outcome
