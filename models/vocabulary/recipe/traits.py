"""Chooses the traits: religions from WordNet, and the written communities."""

from english import KNOWN, English
from terms import forms, written
from wordnet import WordNet

FAITHS = "religion.1, religion.2, religious person.1"
COMMUNITY_WORDS = ("caste", "community", "tribe", "samaj")


def faiths(wordnet: WordNet, english: English) -> set[str]:
    """Faiths and their followers. WordNet gives these a capital, unlike "believer", "celebrant" and the like.

    Those that are also everyday words ("guru", "high church") are left to the written list.
    """
    senses = wordnet.below(FAITHS)
    named = forms(lemma for lemma in wordnet.lemmas(senses) if lemma[0].isupper())
    return {
        term
        for term in named - english.names
        if len(term) > 3
        and any(english.size(word) > KNOWN for word in term.split())
        and {key for key in wordnet.senses(term) if key[0] != "a"} <= senses
    }


def communities(english: English) -> set[str]:
    """Castes, tribes and gotras. One that is also a name, a town or a word counts only with a word like "caste"."""
    castes, gotras = written("castes"), written("gotras")
    alone = {name for name in castes - english.names if len(name) > 3 and english.size(name) > KNOWN}
    qualified = (castes - alone) | written("surname-castes")
    return (
        alone
        | forms(f"{name} {word}" for name in qualified for word in COMMUNITY_WORDS)
        | forms(f"{name} {word}" for name in gotras for word in ("gotra", "gothram"))
    )
