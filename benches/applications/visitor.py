"""A plain HTTP client that follows links and submits forms."""

from typing import Any
from urllib.parse import urljoin

import requests
from bs4 import BeautifulSoup


class Visitor:
    def __init__(self, url: str) -> None:
        self.session = requests.Session()
        # A proxy in the environment must not get loopback traffic.
        self.session.trust_env = False
        self.url = url
        self.open(url)

    @property
    def page(self) -> Any:
        return BeautifulSoup(self.response.text, "html.parser")

    def send(self, method: str, address: str, **options: Any) -> Any:
        """Stays on the page, as a script's request does."""
        response = self.session.request(method, urljoin(self.url, address), timeout=120, **options)
        response.raise_for_status()
        return response

    def open(self, address: str, method: str = "GET", **options: Any) -> None:
        self.response = self.send(method, address, **options)
        self.url = self.response.url

    def follow(self, words: str) -> None:
        self.open(next(link["href"] for link in self.page.select("a[href]") if words in link.text))

    def submit(self, selector: str, values: dict[str, str] | None = None) -> None:
        form = self.page.select_one(selector)
        fields = form.select("input[name]:not([type=submit], [type=checkbox], [type=radio]), textarea[name]")
        filled = {field["name"]: field.get("value", field.text) for field in fields}
        self.open(form.get("action", ""), "POST", data=filled | (values or {}))

    def rows(self) -> list[list[str]]:
        return [[cell.text.strip() for cell in row.select("th, td")] for row in self.page.select("tr")]
