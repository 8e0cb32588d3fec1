"""Tasks that are a matter of finding the right thing to click."""

from scripted import Steps

from .view import View, solves


@solves("click-button", "click-link")
def quoted(view: View) -> Steps:
    yield from view.choose(view.goal('"(.*)"')[0], "button")


@solves("click-dialog-2")
def dialog(view: View) -> Steps:
    [label] = view.goal('"(.*)"')
    yield from view.choose("Close" if label == "x" else label, "button")


@solves("click-tab-2", "click-collapsible-2")
def behind_a_tab(view: View) -> Steps:
    [word] = view.goal('"(.*)"')
    for tab in view.with_role("tab"):
        if not view.named(word, "button") and "selected" not in tab.get("states", []):
            yield from view.on(tab)
    yield from view.choose(word, "button")


@solves("click-widget")
def widget(view: View) -> Steps:
    [kind] = view.goal('"(.*)"')
    fields = {"text": None, "textarea": "textarea"}
    if kind in fields:
        yield from view.on(next(e for e in view.with_role("textbox") if e.get("inputType") == fields[kind]))
    else:
        yield from view.on(view.with_role(kind)[0])


@solves("click-checkboxes", "click-option")
def toggles(view: View) -> Steps:
    [names] = view.goal("Select (.*) and click")
    for name in [] if names == "nothing" else names.split(", "):
        yield from view.on(view.named(name)[0], "set", value="true")
    yield from view.submit()


@solves("focus-text-2")
def focus(view: View) -> Steps:
    [place] = view.goal(r"the (\d)")
    yield from view.on(view.with_role("textbox")[int(place) - 1])


@solves("click-menu")
def menu(view: View) -> Steps:
    *parents, leaf = view.goal("Select (.*)")[0].split(">")
    for parent in parents:
        item = yield from view.find(parent, "menuitem")
        yield from view.on(item, "hover")
    yield from view.choose(leaf, "menuitem")


@solves("navigate-tree")
def tree(view: View) -> Steps:
    [name] = view.goal('"(.*)"')
    while not view.named(name):
        yield from view.click(".*expandable.*")
    yield from view.choose(name)
