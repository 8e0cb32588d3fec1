"""Tasks in small applications: mail, a feed, a menu and tickets."""

import re

from driver import Json
from scripted import Steps

from .view import View, solves
from .widgets import pick_date


@solves("email-inbox-delete", "email-inbox-important")
def mark_mail(view: View) -> Steps:
    sender, icon = view.goal("by (.*) and click the (trash|star)")
    yield from view.on((yield from view.seek(lambda: view.named(sender, "button"))))
    yield from view.click(f".*{icon}.*", "button")


@solves("email-inbox-reply")
def reply(view: View) -> Steps:
    sender, text = view.goal('by (.*) and reply .* "(.*)"')
    yield from view.on((yield from view.seek(lambda: view.named(sender, "button"))))
    yield from view.click("Reply")
    yield from view.type(".*", text)
    yield from view.click(".*send.*", "button")


@solves("email-inbox-forward")
def forward(view: View) -> Steps:
    sender, recipient = view.goal(r"by (.*) and forward that email to (.*)\.")
    yield from view.on((yield from view.seek(lambda: view.named(sender, "button"))))
    yield from view.click("Forward")
    yield from view.type("to.*", recipient)
    yield from view.click(".*send.*", "button")


def icons_of(view: View, user: str, icon: str) -> list[Json]:
    """The icons of that name, in the user's posts. One without a twin has no context, and goes by the line above."""

    def post(button: Json) -> str:
        bylines = [e["name"] for e in view.elements[: view.elements.index(button)] if "@" in e["name"]]
        return str(button.get("context") or "".join(bylines[-1:]))

    return [e for e in view.named(icon, "button") if user in post(e).split()]


@solves("social-media")
def one_post(view: View) -> Steps:
    user, verb = view.goal('user (.*), click on the "(.*)"')
    icon = verb.lower() if verb in ("Reply", "Retweet", "Like") else "more"
    yield from view.on((yield from view.seek(lambda: icons_of(view, user, icon))))
    if icon == "more":
        yield from view.click(f"{verb}.*")


@solves("social-media-all", "social-media-some")
def many_posts(view: View) -> Steps:
    verb, count, user = view.goal(r'"(.*)" button on (\S+) posts? by (\S+)')
    done: list[str] = []
    while str(len(done)) != count:
        if fresh := [e for e in icons_of(view, user, verb.lower()) if e["id"] not in done]:
            done.append(fresh[0]["id"])
            yield from view.on(fresh[0])
        elif not (yield from view.scroll_on()):
            break
    yield from view.on((yield from view.seek(lambda: view.named("Submit"))))


@solves("order-food")
def order(view: View) -> Steps:
    def dish(element: Json) -> str:
        """A name may share its line with the buttons beside it."""
        return str(element["name"]).rstrip("-+0123456789 ")

    def plus_after(names: list[str]) -> list[Json]:
        marks = [e for e in view.elements if dish(e) in names]
        return [plus for mark in marks[:1] for plus in view.after(mark) if plus["name"] == "+"]

    if "each item" in view.request["goal"]:
        dishes = [name.strip() for name in view.goal("item: (.*)")[0].split(",")]
        while dishes:
            plus = yield from view.seek(lambda: plus_after(dishes))
            dishes.remove(next(dish(e) for e in view.elements if dish(e) in dishes))
            yield from view.on(plus)
    else:
        count, diet = view.goal(r"Order (\d) items that are (.*)")
        for _ in range(int(count)):
            yield from view.on((yield from view.seek(lambda: plus_after([diet]))))
    yield from view.on((yield from view.seek(lambda: view.named("Order!"))))


def book(view: View) -> Steps:
    """Reads every offer in the pane, and books the best."""
    by_time, most = (bool(re.search(words, view.request["goal"])) for words in ("shortest|longest", "longest|most"))
    offers: dict[str, float] = {}
    while True:
        minutes = None
        for element in view.elements:
            if duration := re.search(r"(\d+)h (\d+)m", element["name"]):
                minutes = 60 * int(duration[1]) + int(duration[2])
            elif element["role"] == "button" and element["name"].startswith("Book") and minutes is not None:
                offers[element["id"]] = minutes if by_time else float(element["name"].rpartition("$")[2])
        if not (yield from view.scroll_on()):
            break
    best = (max if most else min)(offers, key=lambda offer: offers[offer])
    while not (found := [e for e in view.elements if e["id"] == best]):
        yield from view.on(view.with_role("region")[0], "scroll", direction="up")
    yield from view.on(found[0])


solves("buy-ticket")(book)


@solves("book-flight")
def flight(view: View) -> Steps:
    *places, date = view.goal(r"from: (.*) to: (.*) on (.*)\.")
    for label, place in zip(("From", "To"), places, strict=True):
        yield from view.type(f".*{label}:.*", place)
        yield from view.click(rf"(?=.*\(.*\)$).*{re.escape(place)}.*", "button")
    yield from pick_date(view, date)
    yield from view.click("Search", "button")
    yield from book(view)
