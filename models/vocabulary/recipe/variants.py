"""Plurals, and British spellings of American medical words."""

import re

BRITISH = [
    (r"(?<![ao])emi(a|c)", r"aemi\1"),
    (r"\bhem(?=[oa])", "haem"),
    (r"(?<!o)edema", "oedema"),
    (r"\b(gastro)?esophag", r"\1oesophag"),
    (r"rrhea", "rrhoea"),
    (r"pnea", "pnoea"),
    (r"\bceliac", "coeliac"),
    (r"\bestr(?=[oai][gdn])", "oestr"),
    (r"\bfet(?=al|us)", "foet"),
    (r"\bfec(?=al|es)", "faec"),
    (r"gynec", "gynaec"),
    (r"(?<!a)esthe", "aesthe"),
    (r"\bpediatr", "paediatr"),
    (r"\bleuko", "leuco"),
    (r"tumor(?=s?\b)", "tumour"),
    (r"goiter", "goitre"),
    (r"sulf", "sulph"),
    (r"ization", "isation"),
]
COUNTABLE = re.compile(r"(oma|ectomy|otomy|ostomy|plasty|scopy|gram|pathy)$")


def british(term: str) -> str:
    for pattern, replacement in BRITISH:
        term = re.sub(pattern, replacement, term)
    return term


def plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
