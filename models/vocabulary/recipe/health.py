"""Chooses the conditions and medicines that the public sources give."""

import re

import sources
from english import COMMON, KNOWN, English
from terms import forms, normalise
from wordnet import WordNet

CONDITIONS = (
    "ill health.1, disorder.1, symptom.1, syndrome.2, injury.1, disability.1, mental illness.1, mental disorder.1, "
    "medical procedure.1, therapy.1, pregnancy.1, addiction.1, birth defect.1, sick person.1, infertility.1"
)
NOT_HUMAN = "plant disease.1, animal disease.1"
CLINICAL_ENDING = re.compile(
    r"(itis|[oa]sis|omas?|emia|emic|pathy|pathic|algia|uria|plasia|plegia|plegic|paresis|penia|rrhea|rrhagia|cele|"
    r"megaly|trophy|phobia|philia|ectomy|otomy|ostomy|plasty|lepsy|pnea|cardia|opia|phagia|phasia|spasm|malacia)$"
)
# Endings of the international nonproprietary names of drugs.
DRUG_ENDING = re.compile(
    r"(mab|nib|vir|pril|sartan|olol|statin|azole|[mc][yi]cin|cillin|oxacin|cycline|dipine|gliptin|flozin|tide|"
    r"azepam|azolam|caine|[ls]one|pine|[dtzm]ine|mide|zide|fenac|profen|coxib|setron|triptan|parin|xaban|afil|"
    r"lukast|terol|platin|taxel|dronate|prost|osin|tant|grel|fibrate|tam|penem|fungin|azone|idone|peridol)$|^cef"
)
FILLERS = frozenset({"other", "and", "or", "with", "without", "in", "to", "by", "due", "specified", "unspecified"})
SHORTEST = 4
LONGEST = 22


class Health:
    def __init__(self, wordnet: WordNet, english: English) -> None:
        self.wordnet = wordnet
        self.english = english
        nouns = wordnet.below(CONDITIONS) - wordnet.below(NOT_HUMAN)
        self.illness = nouns | wordnet.adjectives(nouns)
        parts = wordnet.below("body part.1")
        self.anatomy = parts | wordnet.adjectives(parts)
        self.drugs = wordnet.below("medicine.2")

    def conditions(self) -> set[str]:
        icd, mesh = sources.icd(), sources.mesh()
        listed = forms(icd | mesh | self.wordnet.lemmas(self.illness))
        # ICD writes eponyms and genera with a capital, so a word it writes in lower case is neither.
        plain = {word for text in icd for word in re.findall(r"\b[a-z]+\b", text)}
        in_mesh = {word for text in mesh for word in normalise(text).split()}
        clinical = {word for word in plain | in_mesh if CLINICAL_ENDING.search(word)}
        words = {term for term in listed | clinical | (plain & in_mesh) if " " not in term}
        words = {word for word in words if self._is_condition(word, word in listed or word in clinical)}
        return words | {term for term in listed if " " in term and self._is_condition_phrase(term, words)}

    def medicines(self) -> set[str]:
        found = forms(self.wordnet.lemmas(self.drugs))
        for name, for_patients in sources.drugbank().items():
            if name.isalpha() and DRUG_ENDING.search(name) or for_patients:
                found |= forms([name])
        return {term for term in found if self._is_medicine(term)}

    def _is_free(self, word: str) -> bool:
        """Whether the word is of a fair length and is nobody's name."""
        fits = word.isascii() and word.isalpha() and SHORTEST <= len(word) <= LONGEST
        return fits and word not in self.english.names and word not in self.english.proper

    def _is_condition(self, word: str, names_one: bool) -> bool:
        if not self._is_free(word):
            return False
        size = self.english.size(word)
        if senses := self.wordnet.first_senses(word):
            return senses <= self.illness or size > COMMON and senses <= self.illness | self.anatomy
        if CLINICAL_ENDING.search(word):
            return len(word) > 6
        return size > KNOWN and len(word) > 7 and (names_one or not word.startswith(("non", "un", "multi")))

    def _is_condition_phrase(self, term: str, terms: set[str]) -> bool:
        words = term.split()
        if not term.isascii() or FILLERS.intersection(words) or words[0] == "of" or words[-1] == "of":
            return False
        rest = [word for word in words if word not in terms]
        if len(rest) < len(words):
            # Part is hidden already. The phrase earns its place if the remainder names the organ: "lung cancer".
            return any(self.wordnet.first_senses(word) & self.anatomy for word in rest)
        senses = self.wordnet.first_senses(term)
        if senses:
            return senses <= self.illness
        return any(self.wordnet.first_senses(word) & (self.illness | self.anatomy) for word in words if len(word) > 2)

    def _is_medicine(self, term: str) -> bool:
        senses = self.wordnet.first_senses(term)
        if " " in term:
            return senses <= self.drugs and all(word.isalpha() and len(word) <= LONGEST for word in term.split())
        if not self._is_free(term):
            return False
        return senses <= self.drugs if senses else self.english.size(term) > KNOWN and len(term) > 5
