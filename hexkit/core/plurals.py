"""Mends "1 candle moths" after a die has rolled 1."""

import re
from collections.abc import Sequence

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
# The noun is among the first few words, before any that starts another phrase or is a number itself.
_NOT_IN_A_NAME = regex(
    "a|an|the|and|or|of|in|on|at|by|to|for|from|with|who|that|which|is|are|has|have|per"
    "|dozen|score|hundred|thousand|million",
    re.IGNORECASE,
)
_WORD = regex(r"([*_`]*\s+[*_]*)([^\W\d_]+(?:[-'’][^\W\d_]+)*)")
_LINK = regex(r"[*_`]*\s+[*_]*\[(?:\[(?:[^\[\]|]*\|)?)?([^\[\]]*)\]")
_VERB = regex(
    r"([*_]* )(are|were|have|do|go|appear|approach|arrive|attack|block|come|emerge|flee|follow|grow|hide"
    r"|leap|lie|lurk|sit|stalk|stand|wander|want)\b(?!-)"
)
_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does", "go": "goes", "approach": "approaches"}
_BEFORE = regex(r"\b([Tt]here )(are|were)(?= [*_]*$)")
_LABEL = regex(r"(?:\b(?:day|floor|hex|level|number|page|room) |[0-9#])$", re.IGNORECASE)  # names, not counts
_STILL_MANY = regex(
    r"[*_]*(?:,? (?:who|which|that)\b|, each\b|, \w+ing[^.;,]* their\b"
    r"|[^.;]{0,80}\b(?:one another|each other|themselves)\b)"
)
_MOST_WORDS = 4


def joined(words: Sequence[str]) -> str:
    """Typed text and what was rolled within it, with the words round each rolled 1 made to agree."""
    words = list(filter(None, words))
    for at in reversed(range(len(words))):
        if words[at] == "1" and not (at and _LABEL.search(words[at - 1][-12:])):
            words[at + 1 :] = [after_one("".join(words[at + 1 :]))]
            if at:
                words[at - 1] = _BEFORE.sub(lambda verb: verb[1] + _VERBS[verb[2]], words[at - 1])
    return "".join(words)


def after_one(text: str) -> str:
    """The words that follow the number, with their noun in the singular. What is in doubt stays as typed.

    A noun that is a link, or that later words speak of as many, is kept: `1 of the rats, which bite`.
    """
    if (link := _LINK.match(text)) and after_one(name := f" {link[1]}") != name:
        return _one_of(text)
    position = 0
    for _ in range(_MOST_WORDS):
        match = _WORD.match(text, position)
        if match is None or _NOT_IN_A_NAME.fullmatch(match[2]):
            break
        position, parts = match.end(), match[2].split("-")
        # The noun of men-at-arms is the part before the "at".
        end = next((at for at in range(1, len(parts) - 1) if _NOT_IN_A_NAME.fullmatch(parts[at])), len(parts))
        (*front, word), back = parts[:end], parts[end:]
        if not re.search("['’]", word) and len(word) > 2 and (one := _singular(word)) != word:
            rest = re.sub(r"^['’](?= )", r"\g<0>s", text[position:])
            if _STILL_MANY.match(rest):
                return _one_of(text)
            if verb := _VERB.match(rest):
                rest = verb[1] + _VERBS.get(verb[2], f"{verb[2]}s") + rest[verb.end() :]
            return text[: match.start(2)] + "-".join([*front, one, *back]) + rest
    return text


def _one_of(text: str) -> str:
    return re.sub(r"\s+", " of the ", text, count=1)


def _singular(word: str) -> str:
    if one := _IRREGULAR.get(word.casefold()):
        return one.title() if word.istitle() else one
    for plural, ending in _ENDINGS:
        if re.search(plural, word, re.IGNORECASE):
            return re.sub(plural, ending, word, flags=re.IGNORECASE)
    return word
