"""What a task and an application are, and the checks that they share."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from visitor import Visitor

# Takes the application's folder and the answer shown to the user. It reads files alone, so no server need be up.
Check = Callable[[Path, str], bool]


@dataclass(frozen=True)
class Task:
    """No task changes what another one reads or checks, so they may run in any order, or at once."""

    name: str
    # Follows the application's address.
    start: str
    goal: str
    check: Check
    # Does the task over HTTP and gives its answer, to prove that the check can pass.
    solution: Callable[[Visitor], str | None]
    needs_profile: bool = False


@dataclass(frozen=True)
class Application:
    name: str
    # Seeds a new folder, and yields an address at which every visitor is signed in.
    serve: Callable[[Path], AbstractContextManager[str]]
    tasks: list[Task]
    # What must not reach the model.
    personal: list[str]


def digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def holds(text: str, *parts: str) -> bool:
    return all(part.casefold() in " ".join(text.split()).casefold() for part in parts)


def answer_has_digits(number: str) -> Check:
    return lambda _, answer: digits(number) in re.sub(r"[ -]", "", answer)


def answer_has_figure(figure: Decimal, *parts: str) -> Check:
    """However its digits are grouped, and whatever its sign."""

    def check(_: Path, answer: str) -> bool:
        figures = re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d)", "", answer))
        return figure in (round(Decimal(found), 2) for found in figures) and holds(answer, *parts)

    return check
