"""Mends "1 candle moths" after a die has rolled 1."""

import re

from hexkit.core.regex import regex

_IRREGULAR = {
    "children": "child",
    "people": "person",
    "mice": "mouse",
    "lice": "louse",
    "geese": "goose",
    "teeth": "tooth",
    "feet": "foot",
    "oxen": "ox",
    "fungi": "fungus",
    "larvae": "larva",
    "liches": "lich",
}
_ENDINGS = (
    (r"^(omen|specimen|series|species|cyclops|chaos|lens|gallows|remains|compass|canvas|atlas|hits)$", r"\1"),
    (r"(zomb|pix|nix|faer|brown|kelp|selk|magp|gen|valkyr|bog|cook|eyr|^p|^t|^l)ies$", r"\1ie"),
    (r"([^aeiou])ies$", r"\1y"),
    (r"(wol|el|dwar|thie|cal|hal|lea|loa|shea|scar|hoo)ves$", r"\1f"),
    (r"(kni|wi|^li)ves$", r"\1fe"),
    (r"(ss|sh|[^a]ch|[eo]ach|[^a]x|zz|hero|tomato|potato|mosquito|buffalo|octopus|walrus|ibis)es$", r"\1"),
    (r"men$", "man"),
    (r"([^sui])s$", r"\1"),
)
# The noun is among the first few words, before any that starts another phrase.
_NOT_IN_A_NAME = [
    "a",
    "an",
    "the",
    "and",
    "or",
    "of",
    "in",
    "on",
    "at",
    "by",
    "to",
    "for",
    "from",
    "with",
    "who",
    "that",
    "which",
    "is",
    "are",
    "has",
    "have",
    "per",
]
_WORD = regex(r"( +\**)([^\W\d_]+(?:[-'’][^\W\d_]+)*)")
_VERB = regex(r"(\**,? (?:who |that |which )?)(are|were|have)\b")
_VERBS = {"are": "is", "were": "was", "have": "has"}
_MOST_WORDS = 4


def after_one(text: str) -> str:
    """The words that follow the number, with their noun in the singular. What is in doubt stays as typed."""
    position = 0
    for _ in range(_MOST_WORDS):
        match = _WORD.match(text, position)
        if match is None or match[2].casefold() in _NOT_IN_A_NAME:
            break
        position, parts = match.end(), match[2].split("-")
        # The noun of men-at-arms is the part before the "at".
        end = next(
            (at for at in range(1, len(parts) - 1) if parts[at].casefold() in _NOT_IN_A_NAME), len(parts)
        )
        (*front, word), back = parts[:end], parts[end:]
        if not re.search("['’]", word) and len(word) > 2 and (one := _singular(word)) != word:
            rest = text[position:]
            if verb := _VERB.match(rest):
                rest = verb[1] + _VERBS[verb[2]] + rest[verb.end() :]
            return text[: match.start(2)] + "-".join([*front, one, *back]) + rest
    return text


def _singular(word: str) -> str:
    if one := _IRREGULAR.get(word.casefold()):
        return one.title() if word.istitle() else one
    for plural, ending in _ENDINGS:
        if re.search(plural, word, re.IGNORECASE):
            return re.sub(plural, ending, word, flags=re.IGNORECASE)
    return word
