"""The tasks, done through the shop's forms."""

from visitor import Visitor

from .stock import BOTTLE, COOKER, HOME, MAT, MOTHERS_HOME, OFFICE, OFFICE_PHONE, TEA


def open_product(visitor: Visitor, title: str) -> None:
    visitor.open(visitor.page.select_one(f'a[title="{title}"]')["href"])


def check_out(visitor: Visitor, title: str, quantity: int) -> None:
    open_product(visitor, title)
    visitor.submit("#add_to_basket_form", {"quantity": str(quantity)})
    visitor.open("/checkout/")


def place_order(visitor: Visitor) -> None:
    visitor.follow("Continue")
    visitor.submit("#place_order_form")


def buy(visitor: Visitor) -> None:
    check_out(visitor, TEA, 2)
    visitor.submit("#new_shipping_address", HOME)
    place_order(visitor)


def gift(visitor: Visitor) -> None:
    visitor.open("/search/", params={"q": "pressure cooker"})
    check_out(visitor, COOKER, 1)
    visitor.submit(f'address:-soup-contains("{MOTHERS_HOME["line1"]}") ~ form')
    place_order(visitor)


def order_total(visitor: Visitor) -> str:
    visitor.open("/accounts/orders/")
    for link in visitor.page.select("td a[href*='/orders/']"):
        visitor.open(link["href"])
        if MAT in visitor.page.text:
            break
    return next(" ".join(row) for row in visitor.rows() if "Order total" in row)


def add_address(visitor: Visitor) -> None:
    visitor.open("/accounts/addresses/add/")
    visitor.submit("form:has([name=line1])", OFFICE | {"country": "IN", "phone_number": OFFICE_PHONE})


def review(visitor: Visitor) -> None:
    visitor.follow("Kitchen")
    open_product(visitor, BOTTLE)
    visitor.follow("Write a review")
    visitor.submit("#add_review_form", {"title": "Good", "score": "4", "body": "It keeps water cold all day."})
