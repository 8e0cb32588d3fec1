"""Pages of fictional people, made anew for each number so that no cache has seen them."""

import random
from pathlib import Path

import statements

PORTRAIT = next((Path(__file__).resolve().parents[2] / "demo-portal/sites/scholarship").glob("p*.jpg"))
GIVEN = ["Aarav", "Bhavna", "Chetan", "Divya", "Farhan", "Gauri", "Harish", "Ira", "Kavya", "Lalit", "Naina", "Omkar"]
FAMILY = ["Bhatt", "Chopra", "Desai", "Gill", "Iyer", "Joshi", "Kamath", "Lobo", "Mistry", "Naidu", "Pillai", "Rane"]
WORDS = "the scheme pays a monthly pension to members who have reached sixty and contributed for ten years or more"


def person(n: int) -> dict[str, str]:
    pick = random.Random(n)
    given, family = pick.choice(GIVEN), pick.choice(FAMILY)
    return {
        "Name": f"{given} {family}",
        "Email": f"{given}.{family}{n}@example.org".lower(),
        "Mobile": f"90000 {pick.randrange(10**5):05}",
        "PAN": f"ZZXP{family[0]}{pick.randrange(10**4):04}M",
    }


def record(n: int) -> str:
    """A table, a portrait, and a card that exists only as pixels."""
    details = person(n)
    drawn = "".join(f"pen.fillText('{k}: {v}', 20, {40 + 36 * row});" for row, (k, v) in enumerate(details.items()))
    return (
        f"<p><a href=/record/{n + 1}>Next record</a><p><label>Topic <input></label><table>"
        + "".join(f"<tr><th>{label}<td>{value}" for label, value in details.items())
        + f"</table><img src=/portrait style='width: {200 + n % 40}px'> <canvas id=card width=480 height=180></canvas>"
        + f"<script>const pen = card.getContext('2d'); pen.font = '18px sans-serif'; {drawn}</script>"
    )


def prose(n: int) -> str:
    pick = random.Random(n)
    words = [f"<a href=#{n}>{word}</a>" if pick.random() < 0.1 else word for word in pick.choices(WORDS.split(), k=70)]
    return f"<p>{person(n)['Name']} wrote that {' '.join(words)}.</p>"


def blog_post(paragraphs: int) -> str:
    """A menu, a column of text with headings, a list of links beside it, and a form for comments."""
    menu = " ".join(f"<a href=/{word}>{word.title()}</a>" for word in WORDS.split()[1:8])
    aside = "".join(f"<li><a href=/post/{n}>{' '.join(WORDS.split()[n : n + 4])}</a>" for n in range(12))
    text = "".join((f"<h2>Part {n // 4 + 1}</h2>" if n % 4 == 0 else "") + prose(n) for n in range(paragraphs))
    form = "<form><p><label>Comment <textarea></textarea></label><p><button>Post</button></form>"
    article = f"<article style='width: 680px; line-height: 1.7'><h1>Pensions explained</h1>{text}{form}</article>"
    return f"<nav>{menu}</nav><div style='display: flex; gap: 60px'>{article}<aside><ul>{aside}</ul></aside></div>"


def repeated(kind: str, count: int) -> str:
    if kind == "post":
        return blog_post(count)
    if kind == "statement":
        return statements.as_page(count)
    if kind == "rows":
        rows = ("<tr><td>" + "<td>".join(person(n).values()) for n in range(count))
        return "<table><tr><th>" + "<th>".join(person(0)) + "".join(rows) + "</table>"
    parts = {
        "paragraphs": prose,
        "images": lambda n: f"<div style='height: 400px'><img src=/portrait style='width: {160 + n % 60}px'></div>",
        "frames": lambda n: f"<p><iframe src=/paragraphs/2 style='width: 900px; height: 380px' title={n}></iframe>",
    }
    return "".join(map(parts[kind], range(count)))


def at(path: str) -> tuple[str, bytes]:
    """The type and body of /portrait, /record/N, /pdf/PAGES or /KIND/COUNT."""
    kind, _, number = path.strip("/").partition("/")
    if not number:
        return "image/jpeg", PORTRAIT.read_bytes() if kind == "portrait" else b""
    if kind == "pdf":
        return "application/pdf", statements.as_pdf(int(number))
    body = record(int(number)) if kind == "record" else repeated(kind, int(number))
    return "text/html", f"<!doctype html><meta charset=utf-8><body style='font: 16px sans-serif'>{body}".encode()
