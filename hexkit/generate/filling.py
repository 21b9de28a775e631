"""Fills in the rows that are dealt, so that the parts of a place can refer to each other.

`[table]` deals a row, `{a|b}` picks one, and `$word` is a fact: dealt once from the table of that name, and
then the same throughout the place. `$word.field` is one of that row's fields, and ` // ` ends a paragraph.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import NoReturn

from hexkit.core import limits
from hexkit.core.dice import DICE_PATTERN, parse_dice
from hexkit.core.names import fold, unknown
from hexkit.core.plurals import joined
from hexkit.core.problems import InputError, Where, refusal
from hexkit.generate.dealing import Dealer
from hexkit.generate.library import COMMON, LibraryRow

_CHOICE = re.compile(r"\{([^{}]*\|[^{}]*)\}")
_PART = re.compile(r"\\.|\[\[[^\[\]]*\]\]|\[[^\[\]]*\]\([^()]*\)|\[([^\[\]]+)\]|\$([a-z]+)(?:\.([a-z_]+))?")
_FORWARD = re.compile(r"\[([a-z][a-z ]*)\]")
_DICE = re.compile(DICE_PATTERN)
_ARTICLE = re.compile(r"\b([Aa]) (?=[aeio]|u(?!ni|s[eu])|8\b)(?!one\b|once\b|ewe)")
_SENTENCE_START = re.compile(r"(^|[.!?](?:\*\*)? |\n\n)([a-z]|[0-9]+(?= (?!gp|pence)))")
NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_SPELT = [*NUMBERS, *_TEENS, *(f"{ten}-{unit}".removesuffix("-no") for ten in _TENS for unit in NUMBERS[:10])]
_SMALL_WORDS = ("of", "the", "at", "by", "and", "under", "beyond", "to", "in", "for", "on", "a")
_ROLLED_IN_PLAY = ("finds", "travellers", "rumours", "anomalies")
_TRIES_AT_A_NAME = 4
_MOST_STEPS = 5000  # for one text; shipped rows take under a hundred


class Known:
    """A fact that is settled elsewhere, such as a link to another place."""

    def __init__(self, text: str, **fields: str) -> None:
        self.text, self.fields = text, fields

    def part(self, field: str) -> str | None:
        return self.fields.get(field) if field else self.text


class Card:
    """A row that has been dealt. Each of its parts is filled in when first wanted, and then stays."""

    def __init__(self, entry: LibraryRow, scope: "Scope", holder: "Card | None" = None) -> None:
        self.entry, self.scope, self._holder = entry, scope, holder
        self.depth: int = holder.depth + 1 if holder else 0
        self.parts: dict[str, str] = {}

    def part(self, field: str) -> str | None:
        if field not in self.parts:
            if field and field not in self.entry.fields:
                return None
            self.parts[field] = self.fill(self.entry.fields[field] if field else self.entry.text)
        return self.parts[field]

    def prose(self, field: str = "") -> str:
        """Finished text. A field that the row lacks comes from the table of its name, if there is one."""
        self.scope.dealer.steps = 0
        try:
            text = self.part(field)
            if text is None:
                text = self.fill(f"[{field}]") if field in self.scope.dealer.tables else ""
        except RecursionError:
            self.fail("this row leads back to itself without end (give it a way out)")
        text = _ARTICLE.sub(r"\1n ", text.replace(" // ", "\n\n")).strip()
        for old, new in self.scope.dealer.settings.words.items():
            text = re.sub(rf"\b{old}\b", new, text)
        return text

    def sentences(self, field: str = "") -> str:
        return _SENTENCE_START.sub(_opened, self.prose(field))

    def name(self) -> str:
        """Its text as a name that nothing else has. From then on, that is its text."""
        pattern = self.entry.text
        while True:
            for _ in range(_TRIES_AT_A_NAME):
                self.scope.dealer.steps = 0
                first, *rest = re.sub(r'[\[\]|#"\\]', "", self.fill(pattern)).split() or ["Nameless"]
                words = [word if word in _SMALL_WORDS else word[0].upper() + word[1:] for word in rest]
                if self.scope.dealer.claim(name := " ".join([first[0].upper() + first[1:], *words])):
                    self.parts[""] = name
                    return name
            pattern += " [namesake]"

    def fill(self, text: str) -> str:
        if "{" in text:
            text = _CHOICE.sub(lambda match: self.scope.dealer.rolls.choice(match[1].split("|")), text)
        words, position = list[str](), 0
        for match in _PART.finditer(text):
            words += text[position : match.start()], self._part(match)
            position = match.end()
        return joined([*words, text[position:]])

    def _part(self, match: re.Match[str]) -> str:
        inside, word, field = match.groups()
        dealer = self.scope.dealer
        dealer.steps += 1
        if dealer.steps > _MOST_STEPS or self.depth > limits.TABLE_DEPTH:
            self.fail("this row leads to too many others (make it roll on fewer tables)")
        if word:
            return self._fact(word, field or "")
        if not inside or (self.scope.in_play and (inside in _ROLLED_IN_PLAY or _DICE.fullmatch(inside))):
            return match[0]
        if _DICE.fullmatch(inside):
            try:
                return f"{_dice(inside).roll(dealer.rolls):,}"
            except InputError as error:
                self.fail(str(error))
        return self._dealt(fold(self.fill(inside)), self).part("") or ""

    def _fact(self, word: str, field: str) -> str:
        card: Card | None = self
        while card and not field:
            if word in card.entry.fields:
                return card.part(word) or ""
            card = card._holder
        fact = self.scope.known(word)
        if fact is None:
            fact = self.scope.facts[word] = self._dealt(word, None)
        text = fact.part(field)
        if text is None:
            if (key := f"{word}.{field}") not in self.scope.facts:
                self.scope.facts[key] = self._dealt(field, None)
            text = self.scope.facts[key].part("")
        return text or ""

    def _dealt(self, table: str, holder: "Card | None") -> "Card":
        if (card := self.scope.draw(table, holder)) is None:
            self.fail(unknown("generator table", table, self.scope.dealer.tables, "add one of that name"))
        return card

    def fail(self, message: str) -> NoReturn:
        raise refusal(self.entry.where.file, self.entry.where.line, message)


def _opened(match: re.Match[str]) -> str:
    """A sentence starts with a capital, and a small number there is a word."""
    is_small = match[2].isdigit() and 0 < int(match[2]) < len(_SPELT)
    return match[1] + (_SPELT[int(match[2])] if is_small else match[2]).capitalize()


Fact = Card | Known
_dice = cache(parse_dice)


class Scope:
    """The facts of one place. It shares those that its parent has, and deals the rest for itself."""

    def __init__(self, dealer: Dealer, parent: "Scope | None" = None, tags: Iterable[str] = ()) -> None:
        self.dealer, self._parent, self.tags = dealer, parent, tuple(tags)
        self.in_play = False  # dice, and the tables that a campaign has, are left unrolled
        self.facts: dict[str, Fact] = {}
        self.finders: dict[str, Callable[[], Fact | None]] = {}  # for facts that take work

    def child(self, tags: Iterable[str] = (), **facts: Fact) -> "Scope":
        scope = Scope(self.dealer, self, (*self.tags, *tags))
        scope.facts |= facts
        return scope

    def known(self, word: str) -> Fact | None:
        if word not in self.facts and word in self.finders and (found := self.finders.pop(word)()):
            self.facts[word] = found
        return self.facts.get(word) or (self._parent.known(word) if self._parent else None)

    def draw(self, table: str, holder: Card | None = None) -> Card | None:
        """A row that says only `[table]` stands for a row of that table, fields and all."""
        entry = self.dealer.deal(table, self.tags)
        for _ in range(limits.TABLE_DEPTH):
            onward = _FORWARD.fullmatch(entry.text) if entry and not entry.fields else None
            if not onward or not (row := self.dealer.deal(onward[1], self.tags)):
                break
            entry = row
        return Card(entry, self, holder) if entry else None

    def deal(self, table: str) -> Card:
        return self.draw(table) or self.write(f"[{table}]")

    def keep(self, word: str) -> Card:
        """Deals a fact of this scope."""
        self.facts[word] = card = self.deal(word)
        return card

    def write(self, text: str, fields: Mapping[str, str] | None = None) -> Card:
        return Card(LibraryRow(text, fields or {}, Where("generator"), COMMON), self)
