"""The fictional user of every application, and her profile as PRIVIS stores it."""

import base64
import json
import secrets
from pathlib import Path

from argon2.low_level import Type, hash_secret_raw
from nacl.bindings import crypto_aead_xchacha20poly1305_ietf_encrypt as encrypt

NAME = "Nandini Kulkarni"
EMAIL = "nandini.k@mail.example"
PHONE = "98765 01432"
STREET, CITY, POSTCODE = "27 Gulmohar Lane, Kothrud", "Pune", "411038"
ADDRESS = f"{STREET}, {CITY}, Maharashtra {POSTCODE}"
BORN = "23 September 1988"
MOTHER = "Sulochana Deshpande"
PERSONAL = [*NAME.split(), *MOTHER.split(), EMAIL, PHONE, "Gulmohar Lane", POSTCODE, BORN]

PEOPLE = {
    "me": {"name": NAME, "email": EMAIL, "phone": PHONE.replace(" ", ""), "address": ADDRESS, "date-of-birth": BORN},
    "mother": {"name": MOTHER},
}
PASSPHRASE = "a fictional profile"


def write_profile(file: Path) -> None:
    """In the format of docs/storage.md, since only the window can make a profile."""
    salt, nonce = secrets.token_hex(16), secrets.token_bytes(24)
    memory_kib, passes, lanes = 65536, 3, 4
    key = hash_secret_raw(PASSPHRASE.encode(), salt.encode(), passes, memory_kib, lanes, 32, Type.ID)
    sealed = encrypt(json.dumps({"version": 1, "people": PEOPLE, "marks": []}).encode(), None, nonce, key)
    envelope = {
        "version": 1,
        "key": {"from": "passphrase", "salt": salt, "memory_kib": memory_kib, "passes": passes, "lanes": lanes},
        "nonce": base64.b64encode(nonce).decode(),
        "encrypted": base64.b64encode(sealed).decode(),
    }
    file.write_text(json.dumps(envelope))
