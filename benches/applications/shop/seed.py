"""Makes the shop's database. A program of its own, since Django's settings last as long as a process."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

import django
import user
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from oscar.core.loading import get_class, get_model
from PIL import Image

from .stock import ACCOUNTS, CATALOGUE, HOME, MOTHERS_HOME, PAST_ORDERS


def create(model: str, **fields: Any) -> Any:
    return get_model(*model.split(".")).objects.create(**fields)


def add_products() -> dict[str, Any]:
    kind, seller = create("catalogue.ProductClass", name="Household"), create("partner.Partner", name="Ghar Bazaar")
    products = {}
    for name, prices in CATALOGUE.items():
        category = get_class("catalogue.categories", "create_from_breadcrumbs")(name)
        for title, price in prices.items():
            products[title] = product = create("catalogue.Product", title=title, product_class=kind)
            create("catalogue.ProductCategory", product=product, category=category)
            stock = {"partner_sku": product.slug, "price": Decimal(price), "num_in_stock": 50}
            create("partner.StockRecord", product=product, partner=seller, **stock)
    return products


def add_order(customer: Any, day: str, items: dict[Any, int]) -> None:
    basket = create("basket.Basket", owner=customer)
    basket.strategy = get_class("partner.strategy", "Default")()
    for product, quantity in items.items():
        basket.add_product(product, quantity)
    method = get_class("shipping.methods", "Free")()
    charge = method.calculate(basket)
    get_class("order.utils", "OrderCreator")().place_order(
        basket,
        get_class("checkout.calculators", "OrderTotalCalculator")().calculate(basket, charge),
        method,
        charge,
        user=customer,
        shipping_address=create("order.ShippingAddress", country_id="IN", **HOME),
        status="Delivered",
        date_placed=datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC),
    )
    basket.submit()


def main() -> None:
    django.setup()
    # Making the tables directly is several times as fast as replaying their migrations.
    settings.MIGRATION_MODULES = {app.label: None for app in django.apps.apps.get_app_configs()}
    call_command("migrate", run_syncdb=True, verbosity=0)
    settings.MEDIA_ROOT.mkdir()
    # Oscar's own stand-in says "Not Available", which reads as if the product were out of stock.
    Image.new("RGB", (400, 400), "gainsboro").save(settings.MEDIA_ROOT / "image_not_found.jpg")

    create("address.Country", iso_3166_1_a2="IN", name="India", printable_name="India", is_shipping_country=True)
    products = add_products()
    names = {"first_name": HOME["first_name"], "last_name": HOME["last_name"]}
    customers = {account: get_user_model().objects.create_user(account, user.EMAIL, **names) for account in ACCOUNTS}
    for account, address in [("gift", HOME), ("gift", MOTHERS_HOME), ("address", HOME)]:
        create("address.UserAddress", user=customers[account], country_id="IN", **address)
    for day, items in PAST_ORDERS.items():
        add_order(customers["orders"], day, {products[title]: quantity for title, quantity in items.items()})
    call_command("rebuild_index", interactive=False, verbosity=0)


if __name__ == "__main__":
    main()
