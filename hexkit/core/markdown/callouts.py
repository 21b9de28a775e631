"""Parts a note's text into the GM's and the players'. Whatever is in doubt is the GM's."""

from collections.abc import Iterator
from typing import NamedTuple

from hexkit.core.markdown.comments import Passage, quote_marks
from hexkit.core.markdown.parser import CALLOUT
from hexkit.core.regex import regex

PLAYERS = "players"
# A [!players] callout inside one of these is for later, and stays the GM's.
_GUARDED = ("gm", "dm", "secret", "secrets", "spoiler", "spoilers", "hidden", "private")
_FENCE = regex(r"`{3,}(?!.*`)|~{3,}")
_QUOTE_MARK = regex(r"[ \t]*> ?")
_RUNS_ON = 'this line has no ">", so it is the GM\'s (add ">" for the players, or a blank line above it)'


class Texts(NamedTuple):
    gm: Passage
    players: Passage
    remarks: tuple[tuple[int, str], ...] = ()  # warnings, by line


_NO_TEXT = Passage.whole("")


def split_callouts(body: Passage) -> Texts:
    if "[!" not in body.text:
        return Texts(body, _NO_TEXT)
    gm, players, remarks = list[tuple[int, str]](), list[tuple[int, str]](), list[tuple[int, str]]()
    callouts: list[tuple[int, str]] = []  # those that are open: how deep each is quoted, and its kind
    was_players = False
    for number, line, in_code in rows_and_code(body):
        marks = quote_marks(line)
        depth, words = marks.count(">"), line.removeprefix(marks)
        header = CALLOUT.match(words) if depth and not in_code else None
        callouts = [each for each in callouts if each[0] < depth or (each[0] == depth and not header)]
        if header:
            callouts.append((depth, header["kind"].casefold()))
            if callouts[-1][1] in ("player", "players'", "player's"):
                remarks.append((number, f"[!{header['kind']}] is the GM's (did you mean [!players]?)"))
        kinds = [kind for _, kind in callouts]
        is_players = kinds[-1:] == [PLAYERS] and not any(kind in _GUARDED for kind in kinds)
        if header or is_players != was_players:
            (players if is_players else gm).append((number, ""))
        if is_players and header:
            players += [(number, header["title"].strip()), (number, "")] if header["title"].strip() else []
        elif is_players:
            players.append((number, _QUOTE_MARK.sub("", line, count=callouts[-1][0])))
        else:
            if was_players and not depth and words[:1].isalnum():
                remarks.append((number, _RUNS_ON))
            gm.append((number, line))
        was_players = is_players
    return Texts(Passage.of(gm), Passage.of(players), tuple(remarks))


def without_guarded(body: Passage) -> tuple[Passage, list[int]]:
    """The text without callouts such as `[!gm]`, and the lines that open them."""
    kept, openings, is_guarded = list[tuple[int, str]](), list[int](), False
    for number, line, in_code in rows_and_code(body):
        marks = quote_marks(line)
        header = CALLOUT.match(line, len(marks))
        if header and ">" in marks and not in_code and header["kind"].casefold() in _GUARDED:
            openings.append(number)
            is_guarded = True
        # In Markdown a quotation runs on to the next empty line, with or without its marks.
        is_guarded = is_guarded and bool(line.strip())
        if not is_guarded:
            kept.append((number, line))
    return Passage.of(kept), openings


def rows_and_code(body: Passage) -> Iterator[tuple[int, str, bool]]:
    """Each line with its number, and whether it is in fenced code."""
    fence, fence_depth = "", 0
    for number, line in body.rows():
        marks = quote_marks(line)
        depth, words = marks.count(">"), line.removeprefix(marks)
        if depth < fence_depth:
            fence = ""
        yield number, line, bool(fence)
        if fence and depth == fence_depth and words.startswith(fence):
            fence = ""
        elif not fence and (opening := _FENCE.match(words)):
            fence, fence_depth = opening[0], depth
