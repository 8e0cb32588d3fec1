"""The tasks, done through DokuWiki's pages and its editor."""

from collections.abc import Callable

import user
from visitor import Visitor


def edit(visitor: Visitor, page: str, change: Callable[[str], str]) -> None:
    visitor.open(f"/doku.php?id={page}&do=edit")
    text = change(visitor.page.select_one("#wiki__text").text)
    visitor.submit("#dw__editform", {"wikitext": text, "do[save]": "1"})


def electrician(visitor: Visitor) -> str:
    visitor.open("/doku.php?do=search&q=electrician")
    visitor.open(visitor.page.select_one(".search_results a")["href"])
    return next(paragraph.text for paragraph in visitor.page.select("p") if "electrician" in paragraph.text)


def dues(visitor: Visitor) -> str:
    visitor.follow("Maintenance dues")
    return str(sum(int(row[-1].replace(",", "")) for row in visitor.rows() if row[1] == "B"))


def change_phone(visitor: Visitor) -> None:
    edit(visitor, "residents", lambda text: text.replace("98765 01253", "98765 01987"))


def volunteer(visitor: Visitor) -> None:
    row = f"| {user.NAME} | {user.PHONE} | Decorations |"
    edit(visitor, "republic_day", lambda text: text.replace("songs |", f"songs |\n{row}"))


def create(visitor: Visitor) -> None:
    edit(visitor, "lift_service", lambda _: "Call Senthil Arumugam on 98765 01744 if the lift stops.")
