"""Names, addresses and interface strings drawn from Faker, Mimesis, Django's translations and the public text."""

import gettext
import random
import re
from collections import defaultdict
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

import mimesis
from faker import Faker

from example import Example
from lists import lists
from scripts import BLOCKS, respelled, romanised

ENGLISH = ("en_US", "en_GB", "en_IE", "en_NZ", "en_CA", "en_AU")
OTHER_LATIN = (
    *("de_DE", "de_AT", "de_CH", "fr_FR", "fr_CA", "es_ES", "es_MX", "it_IT", "pt_BR", "pt_PT", "nl_NL", "nl_BE"),
    *("pl_PL", "cs_CZ", "sv_SE", "fi_FI", "da_DK", "no_NO", "hu_HU", "tr_TR", "id_ID", "ro_RO", "hr_HR", "sl_SI"),
    *("is_IS", "et_EE", "en_KE", "en_NG", "zu_ZA"),
)
INDIC = ("hi_IN", "mr_IN", "ne_NP", "gu_IN", "bn_BD", "or_IN", "ta_IN")
LANGUAGES = (*BLOCKS, "ur")
EUROPEAN = ("de", "fr", "es", "it", "pt", "nl")

Pools = dict[str, list[str]]


def drawn(draw: Callable[[], str], times: int) -> list[str]:
    return sorted({draw().strip() for _ in range(times)} - {""})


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
        pools["raw_city"] += drawn(fake.city, 100)
        pools["raw_phone"] += drawn(fake.phone_number, times // 5)
        pools["raw_company"] += drawn(fake.company, 60)
        pools["raw_id"] += drawn(fake.ssn, 100) + drawn(fake.license_plate, 50)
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
    # Hardly any of the English lists' streets are real; these are.
    for code in ("en", "en-gb", "en-au", "en-ca", "de", "fr", "es", "it", "nl", "pl", "cs", "fi", "da", "hu", "pt"):
        region = "english" if code.startswith("en") else "world"
        pools[f"{region}_street"] += drawn(mimesis.Address(mimesis.Locale(code), seed=1).address, 1200)
    pools["english_street"] += lists()["english_street"] * 2000
    for part in ("first", "last"):
        pools[f"world_{part}"] += lists()[f"world_{part}"] * 20


def indian(pools: Pools, gold: dict[str, list[Example]]) -> None:
    def named(name: str, tag: str) -> list[str]:
        return sorted({piece.text for example in gold[name] for piece in example if piece.tag == tag})

    fakes = [Faker(locale, use_weighting=False) for locale in INDIC]
    for part in ("first", "last"):
        native = {
            locale[:2]: drawn(getattr(fake, f"{part}_name"), 2000) for locale, fake in zip(INDIC, fakes, strict=True)
        }
        shared = [name for code, names in native.items() if code != "ta" for name in names]
        for language in BLOCKS:
            pools[f"{language}_{part}"] = native.get(language, []) * 2 + [respelled(name, language) for name in shared]
        urdu = [name.split() for name in named("ilner-urdu", "NAME") if " " in name]
        pools[f"ur_{part}"] = [words[0 if part == "first" else -1] for words in urdu]
        pools[f"indian_{part}"] = lists()[f"indian_{part}"] * 10 + list(filter(None, map(romanised, shared)))
        for locale in ("en_IN", "en_IN", "en_PK"):
            pools[f"indian_{part}"] += drawn(getattr(Faker(locale, use_weighting=False), f"{part}_name"), 2000)
    places = lists()["native_city"] * 10 + drawn(fakes[0].city_name, 300) + named("ilner-hindi", "PLACE")[::3]
    for language in BLOCKS:
        pools[f"{language}_place"] = [respelled(place, language) for place in places]
    pools["ur_place"] = named("ilner-urdu", "PLACE")
    pools["indian_city"] = lists()["indian_city"] * 5 + drawn(Faker("en_IN").city_name, 1000)


def interface(pools: Pools) -> None:
    for language in (*LANGUAGES, *EUROPEAN):
        for path in sorted(Path(str(files("django"))).glob(f"**/locale/{language}/LC_MESSAGES/*.mo")):
            with path.open("rb") as file:
                catalogue: dict[object, str] = vars(gettext.GNUTranslations(file))["_catalog"]
            for source, translation in catalogue.items():
                for name, text in (("message", source), (f"{language}_message", translation)):
                    if source and isinstance(text, str) and not re.search(r"[%{}<>\\\x04]", text):
                        pools[name].append(text)
    pools["message"] = sorted(set(pools["message"]))
    pools["european_message"] = [text for language in EUROPEAN for text in pools[f"{language}_message"]]


def collected(gold: dict[str, list[Example]]) -> Pools:
    random.seed(1)
    Faker.seed(1)
    pools: Pools = defaultdict(list)
    latin(pools)
    indian(pools, gold)
    interface(pools)
    return lists() | {name: entries for name, entries in pools.items() if entries}
