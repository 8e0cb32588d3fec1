"""What the solvers share."""

import re
from collections.abc import Callable, Generator

from driver import Json
from scripted import Page, Steps

PLACEHOLDER = r"[A-Z]+_\d+"


class View(Page):
    def goal(self, pattern: str) -> tuple[str, ...]:
        found = re.search(pattern, self.request["goal"])
        assert found, f"the goal does not read {pattern!r}"
        return found.groups()

    def with_role(self, role: str) -> list[Json]:
        return self.listed(".*", role)

    def named(self, text: str, role: str | None = None) -> list[Json]:
        return self.listed(re.escape(text), role)

    def after(self, element: Json) -> list[Json]:
        return self.elements[self.elements.index(element) + 1 :]

    def choose(self, text: str, role: str | None = None) -> Steps:
        return self.click(re.escape(text), role)

    def submit(self) -> Steps:
        return self.click("Submit")

    def answer(self, text: str) -> Steps:
        """Types into the last field, and submits."""
        yield from self.on(self.with_role("textbox")[-1], "type", text=text)
        yield from self.submit()

    def scroll_on(self) -> Generator[Json, None, bool]:
        """Scrolls the pane that has more below, and tells whether there was one."""
        panes = [e for e in self.elements if "more-below" in e.get("states", [])]
        if panes:
            yield from self.on(panes[0], "scroll", direction="down")
        return bool(panes)

    def seek(self, look: Callable[[], list[Json]]) -> Generator[Json, None, Json]:
        """Scrolls on until `look` finds something."""
        while not (found := look()):
            if not (yield from self.scroll_on()):
                raise LookupError("it is not in the pane")
        return found[0]


Solver = Callable[[View], Steps]
SOLVERS: dict[str, Solver] = {}


def solves(*kinds: str) -> Callable[[Solver], Solver]:
    def register(solver: Solver) -> Solver:
        SOLVERS.update(dict.fromkeys(kinds, solver))
        return solver

    return register
