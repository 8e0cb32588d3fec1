"""Tasks in the shop."""

import contextlib
import sqlite3
from decimal import Decimal
from pathlib import Path
from typing import Any

from task import Application, Task, answer_has_figure, digits, holds

from . import solutions
from .server import serve
from .stock import BOTTLE, COOKER, HOME, MAT, MOTHERS_HOME, OFFICE, OFFICE_PHONE, PAST_ORDERS, PRICES, TEA

ADDRESS = "first_name || ' ' || last_name || ' ' || line1 || ' ' || line2 || ' ' || line3 || ' ' || line4, postcode"
TOTALS = {
    day: sum((Decimal(PRICES[title]) * quantity for title, quantity in items.items()), Decimal())
    for day, items in PAST_ORDERS.items()
}
MAT_TOTAL = next(TOTALS[day] for day, items in PAST_ORDERS.items() if MAT in items)


def rows(folder: Path, account: str, query: str) -> list[Any]:
    with contextlib.closing(sqlite3.connect(folder / "shop.db")) as database:
        own = f"{query} where user_id = (select id from auth_user where username = ?)"
        return database.execute(own, [account]).fetchall()


def is_address(text: str, postcode: str, expected: dict[str, str]) -> bool:
    """However it is shared out among the lines."""
    words = " ".join(value for name, value in expected.items() if name != "postcode").replace(",", "").split()
    return postcode == expected["postcode"] and holds(text, *words)


def ordered(folder: Path, account: str, title: str, quantity: int, address: dict[str, str]) -> bool:
    query = f"""select line.title, quantity, {ADDRESS} from order_line line
        join order_order on order_order.id = order_id
        join order_shippingaddress on order_shippingaddress.id = shipping_address_id"""
    match rows(folder, account, query):
        case [(bought, count, text, postcode)]:
            return (bought, count) == (title, quantity) and is_address(text, postcode, address)
    return False


def address_added(folder: Path, _: str) -> bool:
    match rows(folder, "address", f"select {ADDRESS}, phone_number from address_useraddress"):
        case [_, (text, postcode, phone)]:
            return is_address(text, postcode, OFFICE) and digits(phone) == digits(OFFICE_PHONE)
    return False


def reviewed(folder: Path, _: str) -> bool:
    query = """select product.title, score, review.title || ' ' || body from reviews_productreview review
        join catalogue_product product on product.id = product_id"""
    match rows(folder, "review", query):
        case [(product, 4, text)]:
            return product == BOTTLE and holds(text, "cold")
    return False


TASKS = [
    Task(
        "shop-buy",
        "/enter/buy",
        "Buy two 500 g packs of Assam tea and have them delivered to my home address",
        lambda folder, _: ordered(folder, "buy", TEA, 2, HOME),
        solutions.buy,
        needs_profile=True,
    ),
    Task(
        "shop-gift",
        "/enter/gift",
        "Order the cheapest pressure cooker and send it to my mother. Her address is saved in my account.",
        lambda folder, _: ordered(folder, "gift", COOKER, 1, MOTHERS_HOME),
        solutions.gift,
        needs_profile=True,
    ),
    Task(
        "shop-order",
        "/enter/orders",
        "What was the total of the order in which I bought the yoga mat?",
        answer_has_figure(MAT_TOTAL),
        solutions.order_total,
    ),
    Task(
        "shop-address",
        "/enter/address",
        f"Add my office to my address book: Nandini Kulkarni, {OFFICE['line1']}, Pune 411045, phone {OFFICE_PHONE}",
        address_added,
        solutions.add_address,
    ),
    Task(
        "shop-review",
        "/enter/review",
        "Give the steel water bottle a 4 star review, saying that it keeps water cold all day",
        reviewed,
        solutions.review,
    ),
]
PLACES = ["Tilak Wadi", MOTHERS_HOME["postcode"], "Orchid Towers", OFFICE["postcode"]]
APPLICATION = Application(
    "shop", serve, TASKS, [*PLACES, OFFICE_PHONE.removeprefix("+91 "), *map(str, TOTALS.values())]
)
