"""Tasks that put the goal's values into fields."""

import re
from datetime import datetime

from scripted import Steps

from .view import PLACEHOLDER, View, solves


@solves("enter-text", "enter-text-dynamic")
def text(view: View) -> Steps:
    yield from view.answer(*view.goal('"(.*)"'))


@solves("enter-text-2")
def text_in_another_case(view: View) -> Steps:
    word, case = view.goal('"(.*)" in all (upper|lower)')
    yield from view.answer(f"{word}.{case}" if re.fullmatch(PLACEHOLDER, word) else getattr(word, case)())


@solves("enter-date")
def date(view: View) -> Steps:
    [day] = view.goal(r"Enter (\S+)")
    yield from view.answer(re.sub(r"(\d+)/(\d+)/(\d+)", r"\3-\1-\2", day))


@solves("enter-time")
def time(view: View) -> Steps:
    [hour] = view.goal("Enter (.*) as")
    yield from view.answer(datetime.strptime(hour, "%I:%M %p").strftime("%H:%M") if "M" in hour else hour.zfill(5))


@solves("choose-list", "click-scroll-list")
def options(view: View) -> Steps:
    [wanted] = view.goal("Select (.*) from")
    field = next(e for e in view.elements if "options" in e)
    # Some countries have a comma in their names.
    chosen = [option for option in field["options"] if f", {option}, " in f", {wanted}, "]
    for option in chosen:
        yield from view.on(field, "select", option=option)
    yield from view.submit()


@solves("form-sequence-2")
def radio_and_field(view: View) -> Steps:
    radio, number, field = view.goal(r'the (\d).* radio .* "(.*)" into the (\d)')
    yield from view.on(view.with_role("radio")[int(radio) - 1])
    yield from view.on(view.with_role("textbox")[int(field) - 1], "type", text=number)
    yield from view.submit()


@solves("multi-layouts", "multi-orderings")
def film_search(view: View) -> Steps:
    values = view.goal(r"for (.*) movies directed by (.*) from year (.*)\.")
    labels = [".*Genre.*", ".*Director.*", ".*(Year|Date).*"]
    fields = [{"targetId": view.listed(a, "textbox")[0]["id"], "text": b} for a, b in zip(labels, values, strict=True)]
    yield {"type": "fill", "fields": fields}
    yield from view.click("Submit|Search|Go!", "button")


@solves("sign-agreement")
def agreement(view: View) -> Steps:
    if "name" not in view.request["goal"]:
        yield from view.click("Cancel")
    name, button = view.goal('name "(.*)" then press "(.*)"')
    while (yield from view.scroll_on()):
        pass
    yield from view.on(view.with_role("textbox")[-1], "type", text=name)
    yield from view.choose(button, "button")


@solves("guess-number")
def guess(view: View) -> Steps:
    low, high = 0, 9
    while low <= high:
        middle = (low + high) // 2
        yield from view.type(".*", str(middle), "spinbutton")
        yield from view.submit()
        low, high = (low, middle - 1) if view.listed(".*lower than.*", "text") else (middle + 1, high)
