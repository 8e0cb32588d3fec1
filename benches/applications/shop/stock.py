"""What the shop sells, and what it knows of its customer."""

import user

TEA, COOKER, BOTTLE, MAT = "Assam tea, 500 g", "Aluminium pressure cooker, 3 L", "Steel water bottle", "Yoga mat"
CATALOGUE = {
    "Groceries": {
        "Assam tea, 250 g": "165.00",
        TEA: "310.00",
        "Darjeeling tea, 250 g": "425.00",
        "Filter coffee, 500 g": "389.00",
        "Basmati rice, 5 kg": "749.00",
        "Groundnut oil, 1 L": "236.50",
    },
    "Kitchen": {
        "Steel pressure cooker, 5 L": "2899.00",
        COOKER: "1349.00",
        "Anodised pressure cooker, 3 L": "1975.00",
        "Cast iron tawa": "899.00",
        BOTTLE: "549.00",
        "Copper water bottle": "925.00",
    },
    "Home and fitness": {MAT: "1199.00", "Cotton bedsheet": "1050.00", "Bath towel": "399.00", "Table lamp": "1425.00"},
}
PRICES = {title: price for products in CATALOGUE.values() for title, price in products.items()}

# A basket belongs to an account, so each task has its own copy of the customer.
ACCOUNTS = ["buy", "gift", "orders", "address", "review"]
PAST_ORDERS = {
    "2026-08-14": {"Basmati rice, 5 kg": 1, "Groundnut oil, 1 L": 3},
    "2026-10-02": {MAT: 1, "Bath towel": 2, "Groundnut oil, 1 L": 1},
    "2026-11-21": {"Table lamp": 1, "Filter coffee, 500 g": 2},
}


def address(name: str, street: str, city: str, postcode: str) -> dict[str, str]:
    first, last = name.split()
    return {"first_name": first, "last_name": last, "line1": street, "line4": city, "postcode": postcode}


HOME = address(user.NAME, user.STREET, user.CITY, user.POSTCODE)
MOTHERS_HOME = address(user.MOTHER, "8 Tilak Wadi", "Nashik", "422002")
OFFICE = address(user.NAME, "502 Orchid Towers, Baner Road", "Pune", "411045")
OFFICE_PHONE = "+91 98765 01560"
