"""Tasks that work a script's imitation of a control."""

import calendar
import re

from scripted import Steps

from .view import View, solves

MONTHS = list(calendar.month_name)


def pick_date(view: View, date: str) -> Steps:
    month, day, year = map(int, date.split("/"))
    yield from view.on(view.with_role("textbox")[-1])
    while True:
        title = yield from view.find(rf"({'|'.join(MONTHS[1:])}) \d{{4}}")
        name, number = title["name"].split()
        shown = (int(number), MONTHS.index(name))
        if shown == (year, month):
            break
        yield from view.click("Prev" if shown > (year, month) else "Next")
    yield from view.click(str(day), "link")


@solves("choose-date")
def date_picker(view: View) -> Steps:
    yield from pick_date(view, *view.goal(r"Select (\S+)"))
    yield from view.submit()


@solves("use-autocomplete")
def autocomplete(view: View) -> Steps:
    start, end = view.goal('starts with "(.*?)"(?: and ends with "(.*)")?')
    yield from view.type("Tags.*", start, role=None)
    yield from view.click(f"(?={re.escape(start)}).*{re.escape(end or '')}", "button")
    yield from view.submit()


def slide(view: View) -> Steps:
    wanted = int(view.goal(r"Select (\S+)")[0])
    handle = yield from view.find(".*handle.*")
    stride = 0
    while gap := wanted - (level := int(view.listed(r"-?\d+", "text")[0]["name"])):
        leaps = abs(gap) > max(stride / 2, 3)
        keys = ("PageUp", "PageDown") if leaps else ("ArrowUp", "ArrowDown")
        yield from view.on(handle, "press", key=keys[gap < 0])
        stride = max(stride, abs(int(view.listed(r"-?\d+", "text")[0]["name"]) - level))


@solves("use-slider")
def slider(view: View) -> Steps:
    yield from slide(view)
    yield from view.submit()


@solves("form-sequence")
def slider_and_checkbox(view: View) -> Steps:
    yield from slide(view)
    yield from view.on(view.with_role("checkbox")[int(view.goal(r"the (\d)")[0]) - 1])
    yield from view.submit()


@solves("use-spinner")
def spinner(view: View) -> Steps:
    yield from view.type(".*", view.goal(r"Select (\S+)")[0], "spinbutton")
    yield from view.submit()


@solves("form-sequence-3")
def custom_dropdown(view: View) -> Steps:
    option, button = view.goal('Choose (.*) from .* "(.*)"')
    yield from view.on(view.with_role("button")[0])
    yield from view.choose(option)
    yield from view.choose(button, "button")


@solves("drag-items")
def drag_a_name(view: View) -> Steps:
    name, where = view.goal(r"Drag (.*?) (?:to the )?(top|bottom|up|down|\d)")
    items = view.with_role("text")
    now = items.index(view.named(name)[0])
    places = {"top": 0, "bottom": len(items) - 1, "up": now - 1, "down": now + 1}
    yield from view.on(items[now], "drag", toId=items[places[where] if where in places else int(where) - 1]["id"])


@solves("drag-sort-numbers")
def drag_into_order(view: View) -> Steps:
    for place in range(len(view.listed(r"-?\d+"))):
        items = view.listed(r"-?\d+")
        least = min(items[place:], key=lambda item: int(item["name"]))
        if least != items[place]:
            yield from view.on(least, "drag", toId=items[place]["id"])
    yield from view.submit()
