"""Gathers names, addresses, places, terms and interface strings from packages and from the public text."""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import mimesis
import names
from faker import Faker

import catalogues
import gold
import lexicon
import scripts
from example import Example
from lists import Pools, lists, literal
from scripts import BLOCKS, naturalised, respelled, romanised

ENGLISH = ("en_US", "en_GB", "en_IE", "en_NZ", "en_CA", "en_AU")
OTHER_LATIN = (
    *("de_DE", "de_AT", "de_CH", "fr_FR", "fr_CA", "es_ES", "es_MX", "it_IT", "pt_BR", "pt_PT", "nl_NL", "nl_BE"),
    *("pl_PL", "cs_CZ", "sv_SE", "fi_FI", "da_DK", "no_NO", "hu_HU", "tr_TR", "id_ID", "ro_RO", "hr_HR", "sl_SI"),
    *("is_IS", "et_EE", "en_KE", "en_NG", "zu_ZA"),
)
MIMESIS = ("cs", "da", "de", "es", "et", "fi", "fr", "hr", "hu", "is", "it", "nl", "no", "pl", "pt", "sk", "sv", "tr")
INDIC = ("hi_IN", "mr_IN", "ne_NP", "gu_IN", "bn_BD", "or_IN", "ta_IN")
RUSSIAN_ENDINGS = {"а$": ("ы", "е", "у", "ой"), "(?<=[бвгдклмнпрст])$": ("а", "у", "ом", "е")}


def drawn(draw: Callable[[], str], times: int) -> list[str]:
    return sorted({draw().strip() for _ in range(times)} - {""})


def census(kind: str, count: int) -> list[str]:
    """The commonest names in the United States' census of 1990."""
    return [line.split()[0].title() for line in Path(names.FILES[kind]).read_text("ascii").splitlines()[:count]]


def latin(pools: Pools) -> None:
    for locale in (*ENGLISH, *OTHER_LATIN):
        fake = Faker(locale, use_weighting=False)
        region, times = ("english", 3000) if locale in ENGLISH else ("world", 700)
        pools[f"{region}_first"] += drawn(fake.first_name, times)
        pools[f"{region}_last"] += drawn(fake.last_name, times)
        pools[f"{region}_address"] += drawn(fake.address, times)
        pools[f"{region}_street"] += drawn(fake.street_address, times // 2)
        pools["raw_road"] += drawn(fake.street_name, times // 5)
        pools["raw_postcode"] += drawn(fake.postcode, times // 5)
        # Faker keeps its Italian towns in an order that differs between runs.
        if locale != "it_IT":
            pools["raw_city"] += drawn(fake.city, 100)
        pools["raw_phone"] += drawn(fake.phone_number, times // 5)
        pools["raw_company"] += drawn(fake.company, 60)
        # Faker's national numbers would depend on today's date.
        pools["raw_id"] += drawn(fake.license_plate, 50)
    fake = Faker("en_US", use_weighting=False)
    pools["common_first"] = drawn(fake.first_name, 5000)
    pools["raw_last"] = drawn(fake.last_name, 5000)
    pools["raw_job"] = drawn(fake.job, 1000)
    pools["raw_country"] = drawn(fake.country, 1000)
    pools["raw_state"] = drawn(fake.state, 200)
    pools["state_code"] = drawn(fake.state_abbr, 200)
    pools["raw_id"] += drawn(fake.credit_card_number, 500) + drawn(Faker("en_GB").iban, 200) + drawn(fake.vin, 400)
    pools["english_first"] += drawn(mimesis.Person(seed=1).first_name, 9000) + pools["common_first"] * 4
    pools["english_last"] += pools["raw_last"] * 2
    pools["raw_city"] += drawn(mimesis.Address(seed=1).city, 4000)
    pools["raw_company"] += drawn(mimesis.Finance(seed=1).company, 3000)
    pools["english_first"] += census("first:female", 4300) + census("first:male", 1200) * 3
    pools["english_last"] += census("last", 20_000)
    for code in MIMESIS:
        person = mimesis.Person(mimesis.Locale(code), seed=1)
        pools["world_first"] += drawn(person.first_name, 1000)
        pools["world_last"] += drawn(person.last_name, 1000)
    # Hardly any of the English lists' streets are real; these are.
    for code in ("en", "en-gb", "en-au", "en-ca", "de", "fr", "es", "it", "nl", "pl", "cs", "fi", "da", "hu", "pt"):
        region = "english" if code.startswith("en") else "world"
        pools[f"{region}_street"] += drawn(mimesis.Address(mimesis.Locale(code), seed=1).address, 1200)
    pools["english_street"] += lists()["english_street"] * 2000
    for part in ("first", "last"):
        pools[f"world_{part}"] += lists()[f"world_{part}"] * 12


def indian(pools: Pools, public: dict[str, list[Example]]) -> None:
    def named(name: str, tag: str) -> list[str]:
        return sorted({piece.text for example in public[name] for piece in example if piece.tag == tag})

    people = [name for language in ("hindi", "odia", "telugu") for name in named(f"ilner-{language}", "NAME")]
    in_news = [name.split() for name in people if re.fullmatch("[\u0900-\u0d7f]{4,} [\u0900-\u0d7f]{3,}", name)]
    fakes = [Faker(locale, use_weighting=False) for locale in INDIC]
    for part in ("first", "last"):
        native = {
            locale[:2]: drawn(getattr(fake, f"{part}_name"), 2000) for locale, fake in zip(INDIC, fakes, strict=True)
        }
        shared = [name for code, drawn_names in native.items() if code != "ta" for name in drawn_names]
        shared += sorted({words[0 if part == "first" else -1] for words in in_news}) + lists()[f"native_{part}"] * 3
        spelled = lists()[f"indian_{part}"] + drawn(getattr(Faker("en_IN"), f"{part}_name"), 3000)
        in_scripts = shared + list(map(scripts.devanagari, spelled + lists()[f"indian_{part}"]))
        for language in BLOCKS:
            pools[f"{language}_{part}"] = native.get(language, []) * 2 + [
                naturalised(name, language) for name in in_scripts
            ]
        urdu = [name.split() for name in named("ilner-urdu", "NAME") if " " in name]
        pools[f"ur_{part}"] = [words[0 if part == "first" else -1] for words in urdu]
        pools[f"indian_{part}"] = lists()[f"indian_{part}"] * 6 + list(filter(None, map(romanised, shared)))
        for locale in ("en_IN", "en_IN", "en_PK"):
            pools[f"indian_{part}"] += drawn(getattr(Faker(locale, use_weighting=False), f"{part}_name"), 2000)
    places = lists()["native_city"] * 10 + drawn(fakes[0].city_name, 300) + named("ilner-hindi", "PLACE")[::3]
    for language in BLOCKS:
        pools[f"{language}_place"] += [naturalised(place, language) for place in places]
    pools["ur_place"] = named("ilner-urdu", "PLACE")
    pools["indian_city"] = lists()["indian_city"] * 5 + drawn(Faker("en_IN").city_name, 1000)


def foreign(pools: Pools) -> None:
    for language, locale in scripts.FOREIGN.items():
        fake = Faker(locale, use_weighting=False)
        for part in ("first", "last"):
            pools[f"{language}_{part}"] = drawn(getattr(fake, f"{part}_name"), 4000)
    for language, locale in (("ru", "ru_RU"), ("el", "el_GR")):
        pools[f"{language}_address"] = drawn(Faker(locale).address, 2000) + drawn(Faker(locale).street_address, 1000)
    for part in ("first", "last"):
        plain = pools[f"ru_{part}"]
        pools[f"ru_{part}"] = plain * 2 + [
            re.sub(end, random.choice(cases), name) for name in plain for end, cases in RUSSIAN_ENDINGS.items()
        ]


def choices(pools: Pools, common_names: list[str]) -> None:
    """What menus and date pickers list, and the filler of unfinished pages."""
    for locale in ("de_DE", "fr_FR", "es_ES", "it_IT", "pt_BR", "nl_NL", "pl_PL", "ru_RU", "hi_IN", "bn_BD"):
        fake = Faker(locale, use_weighting=False)
        pools["local_country"] += drawn(fake.country, 600)
        pools["local_day"] += drawn(fake.day_of_week, 50) + drawn(fake.month_name, 80)
    fake, filler = Faker("en_US"), Faker("la")
    pools["language_name"] = drawn(fake.language_name, 1000)
    pools["currency_name"] = drawn(fake.currency_name, 1000)
    pools["colour"] = drawn(fake.color_name, 1000)
    latin_words = drawn(filler.word, 2000) + lists()["lorem_word"] * 2
    for length in (1, 1, 2, 2, 3, 5, 8, 12) * 1000:
        pools["lorem"].append(" ".join(random.choices(latin_words, k=length)) + random.choice(("", ".")))
    for name in ("language_name", "colour", "lorem"):
        pools[name] = [entry for entry in pools[name] if entry.lower() not in common_names]


def hindi_words(pools: Pools, examples: list[Example]) -> None:
    """Schemes, services and goods in India bear Hindi words, in any script."""
    pieces = [piece for example in examples for piece in example]
    personal = {word for piece in pieces if piece.tag == "NAME" for word in piece.text.split()}
    personal.update(pools["hi_first"], pools["hi_last"])
    counts = Counter(piece.text for piece in pieces if piece.tag == "O" and piece.text not in personal)
    words = sorted(word for word, count in counts.items() if count > 1 and re.fullmatch("[\u0901-\u094d]{3,}", word))
    pools["hindi_word"] += sorted({*map(romanised, words)} - {"", *pools["indian_first"], *pools["indian_last"]})
    pools["hindi_word"] += lists()["hindi_word"] * 15
    # Chromium speaks neither Punjabi nor Odia, and these two share much with Hindi.
    for language in ("pa", "or"):
        for kind in ("message", "blanked"):
            pools[f"{language}_{kind}"] += [respelled(text, language) for text in pools[f"hi_{kind}"][::3]]


def in_comments(pools: Pools, examples: list[Example]) -> None:
    for tag in ("NAME", "PLACE", "THING"):
        found = {piece.text for example in examples for piece in example if piece.tag == tag}
        if tag != "NAME":
            found = {name for name in found if not set(name.lower().split()).intersection(pools["common_name"])}
        shape = r"[A-Z][a-z]+ [A-Z][a-z]+" if tag == "NAME" else r"[A-Z][\w .'&-]+\w"
        pools[f"found_{tag.lower()}"] = sorted(literal(name) for name in found if re.fullmatch(shape, name))


def collected(data: Path) -> Pools:
    random.seed(1)
    Faker.seed(1)
    public = {name: gold.split(data, name)[0] for name in gold.SETS}
    pools: Pools = defaultdict(list)
    common = census("first:female", 1000) + census("first:male", 700) + census("last", 1500)
    common += [
        name for part in ("first", "last") for region in ("indian", "world") for name in lists()[f"{region}_{part}"]
    ]
    pools["common_name"] = sorted({name.lower() for name in common})
    lexicon.wordnet(pools, data, set(pools["common_name"]))
    lexicon.geonames(pools, set(pools["common_name"]))
    latin(pools)
    indian(pools, public)
    foreign(pools)
    for language in ("en", *scripts.INDIAN, *scripts.FOREIGN, *scripts.EUROPEAN, *scripts.OTHER_LATIN, *scripts.UNREAD):
        catalogues.messages(pools, data, language)
    hindi_words(pools, public["ilner-hindi"])
    in_messages = set(re.findall(r"\b[a-z]+", " ".join(pools["en_message"])))
    pools["verb"] = sorted(in_messages.intersection(pools["verb"]))
    choices(pools, pools["common_name"])
    pools["manual"] = catalogues.manual(data, set(pools["common_name"]) - in_messages)
    in_comments(pools, public["wnut17"])
    used = Counter(re.findall(r"\b[a-z]{4,9}\b", " ".join(pools["usage"] + pools["manual"])))
    pools["word"] = sorted({word for word, count in used.items() if count > 2}.difference(pools["common_name"]))
    return {name: entries for name, entries in pools.items() if entries}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the .conll.gz files and the unpacked packages")
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    (options.work / "pools.json").write_text(json.dumps(collected(options.data), ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main()
