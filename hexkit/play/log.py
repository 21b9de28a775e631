"""Parses a log into actions, each with its line, and prints them again. Names are looked up in replay."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest

from msgspec import Struct

from hexkit.campaign.hex_names import not_a_hex
from hexkit.campaign.spellings import read_number
from hexkit.core.hexes import parse_hex
from hexkit.core.names import closest, fold, unknown
from hexkit.core.problems import InputError, Problems, Where
from hexkit.core.regex import regex
from hexkit.world.words import Word

# Words that cannot be typed: the one that a bare hex stands for, and one for a step that could not be read.
ENTER = "(hex)"
UNREADABLE = "(unreadable)"

# The slots of a word are named for what fills them. A name with spaces needs quotes, but in these phrases.
# A `text` must be in quotes. A `place` is a hex or a landmark. A `day` may be a date in quotes.
# A `small` number has under four digits, so that it is not taken for a hex.
_PHRASES = (
    "landmark",
    "change",
    "terrain",
    "clock",
    "person",
    "lore",
    "person or faction",
    "landmark or lore",
    "landmark or person",
)
_BARE = ("hex", "die", "small", "day")
_BARE_IF_ONE_WORD = ("icon", "weather", "pace")
_OTHER_SPELLINGS = {"rumor": "rumour"}
_TOKEN = regex(
    r"""["“„«](?P<name>[^"“”«»]*)["“”»]|(?<!\S)['‘](?P<single>.{0,300}?)['’](?![^\s,;.])|(?P<comment>#.*)"""
    r"""|(?P<bare>[0-9]{1,3},[0-9]{1,3}(?![0-9])|[^\s"“”„«#,;>→–—]+)|(?P<stray>["“”„«].*)"""
)
_DOUBLE_QUOTES = regex('["“”„«»]')
_HEX_RUN = regex(r"[0-9]{4,6}(?:-[0-9]{4,6})+")


class Action(Struct, frozen=True):
    word: str
    arguments: tuple[str, ...]
    where: Where


class _Token(Struct, frozen=True):
    text: str
    quoted: bool
    where: Where


def parse_log(log: str, where: Where, words: Mapping[str, Word], problems: Problems) -> list[Action]:
    return _Parser(_tokens(log, where, problems), words, problems).actions()


def print_action(action: Action, words: Mapping[str, Word]) -> str:
    printed = [] if action.word == ENTER else [action.word]
    for slot, text in zip(slots_of(action, words), action.arguments, strict=True):
        bare = slot in _BARE or (
            slot in _BARE_IF_ONE_WORD and text.isalnum() and not parse_hex(text) and fold(text) not in words
        )
        bare = bare and (slot != "day" or bool(re.fullmatch("[1-9][0-9]{0,8}", text)))
        bare = bare or (slot == "place" and parse_hex(text) is not None)
        printed.append(text if bare else quoted(text))
    return " ".join(printed)


def quoted(text: str) -> str:
    """A line holds one kind of quote within the other, and no line break."""
    text = " ".join(text.splitlines())
    if not _DOUBLE_QUOTES.search(text):
        return f'"{text}"'
    match = _TOKEN.match(f"'{text}'")
    return match[0] if match and match["single"] == text else quoted(_DOUBLE_QUOTES.sub("'", text))


def slots_of(action: Action, words: Mapping[str, Word]) -> list[str]:
    """The slot that each argument fills."""
    takes = words[action.word].takes
    return [takes[min(index, len(takes) - 1)].rstrip("?+") for index in range(len(action.arguments))]


def comment_in(line: str) -> str:
    """With its `#`. One within quotes begins none."""
    return next((match["comment"] for match in _TOKEN.finditer(line) if match["comment"]), "")


def _tokens(log: str, where: Where, problems: Problems) -> Iterator[_Token]:
    for number, text in enumerate(log.split("\n"), 1):
        line = where.on_line(number)
        for match in _TOKEN.finditer(text):
            if match["stray"]:
                problems.error(
                    line, f"a quote is not closed: {match['stray'][:60]} (close it on the same line)"
                )
                yield _Token(match["stray"][1:], True, line)
            elif match["bare"]:
                bare = match["bare"].strip(".:-")
                if "-" in bare and _HEX_RUN.fullmatch(bare):
                    yield from (_Token(part, False, line) for part in bare.split("-"))
                elif bare:
                    yield _Token(bare, False, line)
            elif not match["comment"]:
                yield _Token(match["name"] or match["single"] or "", True, line)


def _word(token: _Token) -> str:
    return "" if token.quoted else _OTHER_SPELLINGS.get(fold(token.text), fold(token.text))


class _Parser:
    def __init__(self, tokens: Iterable[_Token], words: Mapping[str, Word], problems: Problems) -> None:
        self._rest, self._problems = deque(tokens), problems
        self._words = {name: word for name, word in words.items() if name not in (ENTER, UNREADABLE)}

    def actions(self) -> list[Action]:
        actions, rest = [], self._rest
        while rest:
            token = rest.popleft()
            try:
                actions.append(self._action(token))
            except InputError as error:
                self._problems.error(token.where, str(error))
                while rest and rest[0].where == token.where and not self._next_starts_action():
                    rest.popleft()
                actions += self._stand_in(token)
        return actions

    def _stand_in(self, bad: _Token) -> list[Action]:
        """For what could not be read, so that the steps after it are not blamed too."""
        meant = "" if bad.quoted else closest(bad.text, self._words, cutoff=0.75)
        if meant and self._words[meant].takes == ("hex",) and self._next_fits("hex", bad):
            return [Action(meant, (self._rest.popleft().text,), bad.where)]
        takes_hexes = meant in ("trail", "road", "terrain")
        return (
            [Action(UNREADABLE, (), bad.where)] if takes_hexes or re.search("[0-9].?[0-9]", bad.text) else []
        )

    def _action(self, token: _Token) -> Action:
        if parse_hex(token.text):
            return Action(ENTER, (token.text,), token.where)
        word = self._words.get(_word(token))
        if word is None:
            raise InputError(self._not_a_word(token))
        arguments = []
        for slot, following in zip_longest(word.takes, word.takes[1:], fillvalue=""):
            kind = slot.rstrip("?+")
            if self._next_fits(kind, token):
                arguments.append(self._argument(kind, "small" if "small" in following else ""))
            elif not slot.endswith("?"):
                raise InputError(f'"{word.name}" cannot be read as it stands (write it like {word.example})')
            while slot.endswith("+") and self._next_repeats(kind, token):
                arguments.append(self._rest.popleft().text)
        return Action(word.name, tuple(arguments), token.where)

    def _argument(self, slot: str, until: str) -> str:
        """Bare words end where a value for the slot `until` begins."""
        rest = self._rest
        first = rest.popleft()
        if slot == "icon" and _word(first) == "camp":
            fix = "put it in quotes, or on the next line if the party camped"
            self._problems.warn(first.where, f"{first.text} is read as the icon, and is a word too ({fix})")
        parts = [first.text]
        while slot in _PHRASES and not first.quoted and rest and rest[0].where == first.where:
            if rest[0].quoted or self._next_starts_action() or (until and self._next_fits(until, first)):
                break
            parts.append(rest.popleft().text)
        return " ".join(parts)

    def _next_starts_action(self) -> bool:
        """A word that lacks what it takes starts nothing, so `found Old Road` is one name."""
        token = self._rest[0]
        word = self._words.get(_word(token))
        if word is None:
            return parse_hex(token.text) is not None
        if not word.takes or word.takes[0].rstrip("?+") in _BARE:
            return True
        following = self._rest[1] if len(self._rest) > 1 else None
        if following is None or following.quoted:
            return following is not None
        is_name = _word(following) not in self._words and not parse_hex(following.text)
        return word.takes[0] != "text" and following.where == token.where and is_name

    def _next_repeats(self, slot: str, word: _Token) -> bool:
        return self._next_fits(slot, word) if slot in _BARE else bool(self._rest) and self._rest[0].quoted

    def _next_fits(self, slot: str, word: _Token) -> bool:
        if not self._rest:
            return False
        token = self._rest[0]
        if slot == "text" or (slot == "day" and token.quoted):
            return token.quoted
        if slot == "icon":
            is_icon = token.quoted or fold(token.text) == "camp" or not self._next_starts_action()
            return token.where == word.where and is_icon
        if slot == "place" and parse_hex(token.text):
            return token.where == word.where
        if slot not in _BARE:
            return token.quoted or not self._next_starts_action()
        if slot == "hex":
            return parse_hex(token.text) is not None
        if slot == "die":
            return bool(re.fullmatch(r"1?[dD](?:[0-9]{1,9}|%)|[1-9][0-9]{0,2}", token.text))
        # Four digits after `search` are the next hex, and `0301` after `day` is a hex too.
        is_hex = parse_hex(token.text) is not None and (slot == "small" or token.text.startswith("0"))
        return not is_hex and (read_number(token.text) or 0) > 0

    def _not_a_word(self, token: _Token) -> str:
        if token.quoted:
            return f'"{token.text[:60]}" follows no word (write it like found "{token.text[:60]}")'
        if token.text[0].isdigit():
            return not_a_hex(token.text)
        return unknown("word", token.text, self._words, "put names in quotes, and start a comment with #")
