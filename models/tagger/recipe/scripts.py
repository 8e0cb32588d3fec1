"""Respells names between the Indian scripts, whose Unicode blocks share one layout, and into Latin letters."""

import re
import unicodedata
from random import random

BLOCKS = {
    "hi": 0x900,
    "mr": 0x900,
    "bn": 0x980,
    "pa": 0xA00,
    "gu": 0xA80,
    "or": 0xB00,
    "ta": 0xB80,
    "te": 0xC00,
    "kn": 0xC80,
    "ml": 0xD00,
}
INDIAN = (*BLOCKS, "ur")
# Other alphabets in which the tagger learns names, and Faker's locale for each.
FOREIGN = {"ru": "ru_RU", "el": "el_GR", "ar": "ar_AA"}
EUROPEAN = ("de", "fr", "es", "it", "pt", "nl", "pl", "sv")
OTHER_LATIN = ("cs", "da", "fi", "hr", "hu", "id", "nb", "ro", "sw", "tr", "vi")
# The vocabulary lacks these scripts. The tagger learns only to leave them alone.
UNREAD = ("he", "ja", "ko", "th", "zh")
CONSONANTS = range(0x15, 0x3A)
NASALS = {"ङ": "क-घ", "ञ": "च-झ", "ण": "ट-ढ", "न": "त-ध", "म": "प-भ"}
HABITS = {
    "ml": {"ന്$": "ൻ", "ര്$": "ർ", "ല്$": "ൽ", "ാ$": "", "ീ$": "ി"},
    "te": {"ా$": "", "ీ$": "ి"},
    "kn": {"ೀ$": "ಿ"},
    "ta": {"(?<=.)ந(?!்த)": "ன", "ீ$": "ி"},
    "pa": {"੍(?!ਰ)": "", "(?<=[ਕ-ਹਿ])ਂ": "ੰ"},
}
SPELLINGS = {"c": "ch", "ch": "chh", "tt": "t", "tth": "th", "dd": "d", "ddh": "dh", "ss": "sh", "ng": "n", "ny": "n"}
# Pairs of letters come first, so that they match first.
SOUNDS = dict(zip(["kh", "gh", "ch", "jh", "th", "dh", "ph", "bh", "sh"], "खघचझथधफभश", strict=True))
SOUNDS |= dict(zip("kcqgjztdnpfbmyrlvwsh", "कककगजजतदनपफबमयरलववसह", strict=True))
# Each vowel as a letter, and as the sign on a consonant.
VOWELS = {"aa": "आा", "ee": "ईी", "oo": "ऊू", "ai": "ऐै", "au": "औौ", "a": "अ", "i": "इि", "u": "उु", "e": "एे", "o": "ओो"}


def respelled(text: str, language: str) -> str:
    """A consonant that the script lacks becomes the nearest before it, as Tamil writes "ka" for "kha" and "ga"."""
    result = ""
    for character in text:
        if not 0x900 <= ord(character) < 0xD80:
            result += character
            continue
        place = ord(character) % 0x80
        if place == 0x35 and language in ("bn", "or"):
            place = 0x2C
        while place in CONSONANTS and not unicodedata.name(chr(BLOCKS[language] + place), ""):
            place -= 1
        if unicodedata.name(letter := chr(BLOCKS[language] + place), ""):
            result += letter
    return result


def naturalised(name: str, language: str) -> str:
    """A name as the language spells it: with its own nasals, and in the south with its last vowel silenced."""
    name = respelled(name, "hi")
    if language in ("bn", "or", "ta", "ml"):
        for nasal, row in NASALS.items():
            name = re.sub(f"\u0902(?=[{row}])", f"{nasal}\u094d", name)
    if language in ("ta", "te", "kn", "ml"):
        name = re.sub("(?<=[^\u094d][क-ह])$", "\u094d", name)
    name = respelled(name, language)
    for pattern, spelling in HABITS.get(language, {}).items():
        name = re.sub(pattern, spelling, name)
    return name


def romanised(text: str) -> str:
    result, text = "", respelled(text, "hi")
    for character in text:
        name = unicodedata.name(character, "").lower()
        sound = name.rpartition(" ")[2]
        vowel = "ri" if "vocalic" in name else sound[:1] if sound in ("aa", "ii", "uu") else sound
        if "vowel sign" in name:
            result = result.removesuffix("a") + vowel
        elif sound == "virama":
            result = result.removesuffix("a")
        elif sound in ("anusvara", "candrabindu"):
            result += "n"
        elif "devanagari letter" in name and ord(character) % 0x80 in CONSONANTS:
            result += SPELLINGS.get(sound[:-1], re.sub(r"(.)\1+", r"\1", sound[:-1])) + "a"
        elif "devanagari letter" in name:
            result += vowel
    # The vowel of a last consonant is silent.
    return (result.removesuffix("a") if re.search("[^\u094d][क-ह]$", text) else result).title()


def devanagari(name: str) -> str:
    """One reading of an Indian name in Latin letters, which do not show the length of a vowel."""
    result = ""
    for sound in re.findall("|".join([*SOUNDS, *VOWELS]), re.sub("i$", "ee", re.sub("a$", "aa", name.lower()))):
        if sound in SOUNDS:
            result += SOUNDS[sound] + "\u094d"
        elif result.endswith("\u094d"):
            result = result[:-1] + VOWELS["aa" if sound == "a" and random() < 0.2 else sound][1:]
        else:
            result += VOWELS[sound][0]
    return re.sub("न\u094d(?=[कगचजटडतद])", "\u0902", result.removesuffix("\u094d"))
