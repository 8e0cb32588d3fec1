"""One fictional statement, as a web page and as a PDF."""

import random

HEADINGS = ["Date", "Details", "Reference", "Withdrawal", "Balance"]
PAYEES = ["City Pharmacy", "Fuel station", "Grocery store", "Electricity bill"]
ROWS_A_PAGE = 40


def rows(count: int) -> list[list[str]]:
    pick = random.Random(1)
    figures = [(pick.randrange(10**9), pick.randrange(10**6), pick.randrange(10**8)) for _ in range(count)]
    return [
        [f"{n % 28 + 1:02}/11/2026", PAYEES[n % 4], str(reference), f"{paise / 100:,.2f}", f"{balance / 100:,.2f}"]
        for n, (reference, paise, balance) in enumerate(figures)
    ]


def as_page(count: int) -> str:
    """Its rows are as high as the PDF's on screen, so that a look at either has as many."""
    body = "".join("<tr style='height: 27px'><td>" + "<td>".join(row) for row in rows(count))
    heading = "<tr><th>" + "<th>".join(HEADINGS)
    return f"<a href=/out>Log out</a><table style='width: 800px; border-spacing: 0'>{heading}{body}</table>"


def as_pdf(pages: int) -> bytes:
    everything = rows(pages * ROWS_A_PAGE)
    kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(pages))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {pages}/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for page in range(pages):
        lines = [HEADINGS, *everything[page * ROWS_A_PAGE : (page + 1) * ROWS_A_PAGE]]
        text = " ".join(
            f"1 0 0 1 {x} {790 - 18 * n} Tm ({cell}) Tj"
            for n, line in enumerate(lines)
            for x, cell in zip((50, 130, 280, 380, 470), line, strict=True)
        )
        stream = f"BT /F 10 Tf {text} ET"
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    file, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    return f"{file}xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n".encode()
