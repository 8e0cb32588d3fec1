"""Sets a heading, some lines and a table as a PDF."""

from io import BytesIO

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table


def document(title: str, lines: list[str], rows: list[list[str]], figures_from: int, ending: str) -> bytes:
    styles, file = getSampleStyleSheet(), BytesIO()
    rules = [
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold"),
        ("ALIGN", (figures_from, 0), (-1, -1), "RIGHT"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.25, "grey"),
    ]
    parts = [
        Paragraph(title, styles["Title"]),
        *(Paragraph(line, styles["Normal"]) for line in lines),
        Spacer(0, 14),
        Table(rows, repeatRows=1, style=rules),
        Spacer(0, 14),
        Paragraph(ending, styles["Normal"]),
    ]
    SimpleDocTemplate(file, pagesize=A4, title=title, invariant=True).build(parts)
    return file.getvalue()
