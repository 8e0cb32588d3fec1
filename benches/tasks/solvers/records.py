"""Tasks that read a value off the page."""

from driver import Json
from scripted import Steps

from .view import View, solves


def cell_beside(view: View, label: str) -> str:
    key: Json = next(e for e in view.named(label, "text") if "row" in e)
    return view.after(key)[0]["name"]


@solves("read-table")
def one_cell(view: View) -> Steps:
    yield from view.answer(cell_beside(view, *view.goal("value of (.*) into")))


@solves("read-table-2")
def two_cells(view: View) -> Steps:
    fields = view.with_role("textbox")
    texts = [{"targetId": e["id"], "text": cell_beside(view, e["name"].rstrip(":"))} for e in fields]
    yield {"type": "fill", "fields": texts}
    yield from view.submit()


@solves("copy-paste-2")
def copy(view: View) -> Steps:
    [place] = view.goal(r"the (\d)")
    yield from view.answer(view.with_role("textbox")[int(place) - 1]["value"])


@solves("find-word")
def nth_word(view: View) -> Steps:
    [place] = view.goal(r"the (\d+)")
    words = []
    for word in view.with_role("text")[0]["name"].split():
        # One placeholder may stand for several words, which the legend lists as its parts.
        name = word.rstrip(".,")
        parts = [p for p in view.request["legend"].get(name, {}).get("parts", []) if p in ("first", "middle", "last")]
        words += [f"{name}.{part}" for part in parts] or [name]
    yield from view.answer(words[int(place) - 1])


@solves("phone-book")
def contact(view: View) -> Steps:
    name, detail = view.goal(r"Find (.*) in the contact book and click on their (\w+)")
    while not view.named(name):
        yield from view.click(">", "link")
    yield from view.on(view.with_role("button")[["phone", "email", "address"].index(detail)])


@solves("search-engine")
def search(view: View) -> Steps:
    words, place = view.goal(r'enter "(.*)" and press .* the (\d)')
    page, index = divmod(int(place) - 1, 3)
    yield from view.type(".*", words, role="textbox")
    yield from view.click("Search", "button")
    if page:
        yield from view.click(str(page + 1), "link")
    yield from view.on(view.with_role("link")[index])
