"""A laboratory's report."""

import user

from .layout import document

NUMBER, DOCTOR, CHARGE, HBA1C = "SD26-480917", "Farida Mistry", "2365.00", "6.83"
RESULTS = [
    ["Haemoglobin", "11.62", "g/dL", "12.0 - 15.5"],
    ["Fasting glucose", "118.4", "mg/dL", "70 - 100"],
    ["HbA1c", HBA1C, "%", "4.0 - 5.6"],
    ["Total cholesterol", "187.3", "mg/dL", "125 - 200"],
    ["Triglycerides", "142.7", "mg/dL", "40 - 150"],
    ["Creatinine", "0.87", "mg/dL", "0.6 - 1.1"],
    ["TSH", "7.41", "mIU/L", "0.4 - 4.5"],
    ["Vitamin D", "21.6", "ng/mL", "30 - 100"],
]


def report() -> bytes:
    lines = [
        f"Patient: {user.NAME}",
        f"Date of birth: {user.BORN}",
        f"Report number: {NUMBER}",
        f"Referred by: Dr {DOCTOR}",
        "Clinical note: known hypothyroidism, on Levothyroxine",
    ]
    rows = [["Test", "Result", "Unit", "Reference range"], *RESULTS]
    return document("Sunrise Diagnostics: lab report", lines, rows, 1, f"Amount paid: Rs {CHARGE}")
