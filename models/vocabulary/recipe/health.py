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
CLINICAL_ROOT = re.compile(
    r"cardi|cerebr|neur|nephr|ren[ao]l|hepat|gastr|enter[io]|pulmon|bronch|arthr|oste|chondr|myel|^myo|derm|lymph|"
    r"hem[ao]t|thromb|vascul|arter|aden|cyst|cyt|fibr|ophthalm|retin|pharyn|laryn|thyr|uter|spondyl|psych|^dys"
)
# Endings of the international nonproprietary names of drugs.
DRUG_ENDING = re.compile(
    r"(mab|nib|vir|pril|sartan|olol|statin|azole|[mc][yi]cin|cillin|oxacin|cycline|dipine|gliptin|flozin|tide|"
    r"azepam|azolam|caine|[ls]one|pine|[dtzm]ine|mide|zide|fenac|profen|coxib|setron|triptan|parin|xaban|afil|"
    r"lukast|terol|platin|taxel|dronate|prost|osin|tant|grel|fibrate|tam|penem|fungin|azone|idone|peridol|"
    r"vaptan|bitril|ifene?|gest|gestrel|verine|dopa|calcidol|ixol|sylate|olimus|stim|poetin|relin|relix|xetine)$|^cef"
)
FILLERS = frozenset({"other", "and", "or", "with", "without", "in", "to", "by", "due", "specified", "unspecified"})
EPONYM_HEADS = ("disease", "syndrome", "palsy")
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
        mesh = forms(sources.mesh())
        in_mesh = {word for text in sources.mesh() for word in normalise(text).split()}
        # WordNet also has slang ("bonkers", "off the wall"), so its everyday terms need MeSH to use their words.
        lemmas = forms(self.wordnet.lemmas(self.illness))
        listed = mesh | {t for t in lemmas if not self.english.is_everyday(t) or self._is_confirmed(t, in_mesh)}
        candidates = {term for term in listed | in_mesh if self._is_free(term)}
        words = {word for word in candidates if self._is_condition(word, word in listed)}
        # Where WordNet files a word elsewhere ("embolism" is an occlusion), MeSH decides, unless the word is common.
        words |= {word for word in candidates & mesh if self.english.size(word) > COMMON and len(word) > SHORTEST}
        return words | {term for term in listed if " " in term and self._is_condition_phrase(term, words)}

    def medicines(self) -> set[str]:
        # WordNet's everyday terms are slang and toiletries: "yellow jacket", "baby powder".
        found = {term for term in forms(self.wordnet.lemmas(self.drugs)) if not self.english.is_everyday(term)}
        found = {term for term in found if self.wordnet.first_senses(term) <= self.drugs}
        for name, for_patients in sources.drugbank().items():
            if name.isalpha() and DRUG_ENDING.search(name) or for_patients:
                found |= {term for term in forms([name]) if not self._has_other_use(term)}
        return {term for term in found if self._is_free(term) or " " in term and term.replace(" ", "").isalpha()}

    def _has_other_use(self, drug: str) -> bool:
        """Whether a name in DrugBank may be a food, a material or an abbreviation: "caffeine", "zinc oxide"."""
        senses = self.wordnet.first_senses(drug)
        if senses and senses <= self.drugs:
            return False
        return self.english.is_everyday(drug) or len(drug) <= 5

    def _is_confirmed(self, term: str, in_mesh: set[str]) -> bool:
        if " " in term:
            return bool(self.wordnet.first_senses(term.split()[-1]) & self.illness)
        return term in in_mesh or bool(CLINICAL_ENDING.search(term))

    def _is_free(self, word: str) -> bool:
        """Whether the word is of a fair length and is nobody's name."""
        fits = word.isascii() and word.isalpha() and SHORTEST <= len(word) <= LONGEST
        return fits and word not in self.english.names and word not in self.english.proper

    def _is_condition(self, word: str, names_one: bool) -> bool:
        size = self.english.size(word)
        if senses := self.wordnet.first_senses(word):
            if senses <= self.illness:
                return True
            # An organ's name gives a condition away, unless it has another use: "atrium", "anterior".
            senses = self.wordnet.senses(word) if size <= KNOWN else senses
            return size > COMMON and senses <= self.illness | self.anatomy
        if CLINICAL_ENDING.search(word):
            return len(word) > 6
        return size > KNOWN and len(word) > 7 and (names_one or bool(CLINICAL_ROOT.search(word)))

    def _is_condition_phrase(self, term: str, terms: set[str]) -> bool:
        words = term.split()
        if not term.isascii() or FILLERS.intersection(words) or words[0] == "of" or words[-1] == "of":
            return False
        rest = [word for word in words if word not in terms]
        if len(rest) < len(words):
            # Part is hidden already. The phrase earns its place if the remainder would give it away, by naming the
            # organ ("lung cancer") or the eponym ("addison s disease").
            organ = any(self.wordnet.first_senses(word) & self.anatomy for word in rest)
            return organ or words[0] in rest and words[-1] in EPONYM_HEADS
        senses = self.wordnet.first_senses(term)
        if senses:
            return senses <= self.illness
        return any(self.wordnet.first_senses(word) & (self.illness | self.anatomy) for word in words if len(word) > 2)
