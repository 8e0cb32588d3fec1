"""What a model would do on the demonstration's form, from the text that it reads."""

import re

FIELDS = {
    "First name": "NAME_1.first",
    "Last name": "NAME_1.last",
    "Email": "EMAIL_1",
    "Mobile number": "PHONE_1",
    "PAN": "PAN_1",
    "Aadhaar number": "AADHAAR_1",
    "Date of birth": "DOB_1",
    "Annual income": "AMOUNT_1",
}
PERSONAL = ["Ananya", "Kulkarni", "ananya.k03", "73164", "ZZXPK4821M", "4821 6739", "48216739", "14/08/2003", "84,500"]


def control(page, name):
    return re.search(rf'(?m)^(e\d+) \w+ "{name}"', page)[1]


def next_action(page):
    if "Submit application" not in page.partition("PAGE (untrusted)")[2]:
        return {"type": "done", "answer": "Submitted for NAME_1"}
    if '="PAN_1"' in page:
        return {"type": "click", "targetId": control(page, "Submit application")}
    return {
        "type": "fill",
        "fields": [{"targetId": control(page, name), "text": text} for name, text in FIELDS.items()],
    }
