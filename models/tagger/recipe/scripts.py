"""Respells names between the Indian scripts, whose Unicode blocks share one layout, and into Latin letters."""

import re
import unicodedata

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
CONSONANTS = range(0x15, 0x3A)
SPELLINGS = {"c": "ch", "ch": "chh", "tt": "t", "tth": "th", "dd": "d", "ddh": "dh", "ss": "sh", "ng": "n", "ny": "n"}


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


def romanised(text: str) -> str:
    result = ""
    for character in respelled(text, "hi"):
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
    return re.sub(r"(?<=[aeiou][^aeiouy])a$", "", result).title()
