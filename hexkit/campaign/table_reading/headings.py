"""What a column's heading says about it, and the cells of a row put together as one result."""

import re
from bisect import bisect
from collections import Counter

from hexkit.campaign.table_reading.cells import Record
from hexkit.campaign.table_reading.ranges import NOTHING, plain, split_die
from hexkit.core.dice import DICE_PATTERN
from hexkit.core.names import fold
from hexkit.core.regex import regex

_ROLL = {"roll", "die", "dice", "d", "range", "die roll", "dice roll", "%"}
_RESULT = {"result", "encounter", "creature", "monster", "event", "item", "entry", "outcome", "text", "thing"}
_NUMBER = {
    "number",
    "no",
    "#",
    "appearing",
    "number appearing",
    "no appearing",
    "# appearing",
    "na",
    "qty",
    "quantity",
}
_PROSE = {"effect", "description", "detail", "note", "comment", "meaning"}
_FIGURE = {"hd", "ac", "hp", "cr", "xp", "stat", "page", "source", "value", "cost", "price", "morale"}
_WEIGHT = regex(
    r"%|(?:% |relative |roll )?(?:weight(?:ing)?|wg?t|chance|odd|prob(?:ability)?"
    r"|percent(?:age)?|freq(?:uency)?|likelihood)(?: ?\(?%\)?)?"
)
# Such a column is not read, as a higher rarity may mean more often or less.
_LIKE_A_WEIGHT = regex(
    r"\b(?:rarity|rarenes|scarcity|commonnes|commonality|abundance|prevalence|occurrence|share|ratio|ticket"
    r"|(?:encounter|spawn|drop) rate|weight|chance|odd|probability|frequency|likelihood)s?\b"
)
_COIN = regex(r"[csegp]p|(?:copper|silver|electrum|gold|platinum)(?: piece| coin)?")
_AMOUNT = regex(rf"(?:({DICE_PATTERN})|([0-9][0-9,]*))(?: \([0-9,]+\))?")  # perhaps with its average


def word(heading: str) -> str:
    """A heading in the form in which it is looked up: `**Notes:**` is `note`."""
    return re.sub(r"[.:]|\(s\)", "", fold(plain(heading[:100]))).removesuffix("s")


def is_die_heading(heading: str) -> bool:
    return word(heading) in _ROLL or (len(heading) < 60 and bool(split_die(heading)[0]))


def is_weight_heading(heading: str) -> bool:
    return bool(_WEIGHT.fullmatch(word(heading)))


def is_like_a_weight(heading: str) -> bool:
    return bool(_LIKE_A_WEIGHT.search(word(heading))) and not is_weight_heading(heading)


def is_detail(heading: str) -> bool:
    return word(heading) in _NUMBER | _PROSE | _FIGURE


def names_whole_row(heading: str) -> bool:
    return is_detail(heading) or word(heading) in _RESULT | {"name"}


def result_columns(head: Record, columns: list[int], figures: list[int]) -> list[list[int]]:
    """The columns of each table, its main one first. Details, such as notes, go with every table."""
    main = [column for column in columns if head.cell(column) and not is_detail(head.cell(column))]
    main = [column for column in main if column not in figures]
    if not main:
        return [sorted(columns, key=lambda column: word(head.cell(column)) in _NUMBER)] if columns else []
    if word(head.cell(main[0])) in _RESULT or [word(head.cell(column)) for column in main[1:]] == ["text"]:
        main = main[:1]
    details = [column for column in columns if column not in main]
    uses = Counter(word(head.cell(column)) for column in details if head.cell(column))

    def goes_with(detail: int, column: int) -> bool:
        """A heading that repeats, as in `Forest, No., Swamp, No.`, is for the table beside it."""
        if uses[word(head.cell(detail))] < 2:
            return True
        first = next(other for other in details if word(head.cell(other)) == word(head.cell(detail)))
        return column == main[max(0, min(bisect(main, detail) - (first > main[0]), len(main) - 1))]

    return [[column, *(detail for detail in details if goes_with(detail, column))] for column in main]


def is_hoard(head: Record, body: list[Record], columns: list[int]) -> bool:
    """Whether the headings are things, such as coins, and a row says how many of each."""
    cells = [[record.cell(column).strip("*_`").casefold() for record in body] for column in columns]
    amounts = [all(cell in NOTHING or _AMOUNT.fullmatch(cell) for cell in column) for column in cells]
    if sum(amounts) < 2 or not amounts[0] or any(is_detail(head.cell(column)) for column in columns[:2]):
        return False
    sparse = all(amounts) and all(NOTHING.intersection(column) for column in cells)
    return all(map(head.cell, columns)) and (sparse or bool(_COIN.fullmatch(word(head.cell(columns[0])))))


def hoard_text(head: Record, record: Record, columns: list[int]) -> str:
    """Such as `[1d6] SP, [1d4] GP`."""
    parts = []
    for column in columns:
        heading, cell = plain(head.cell(column)), " ".join(record.cell(column).split())
        if amount := _AMOUNT.fullmatch(cell.strip("*_`")):
            parts.append(f"[{amount[1]}] {heading}" if amount[1] else f"{amount[2]} {heading}")
        elif cell.casefold() not in NOTHING:
            parts.append(f"{heading}: {cell}")
    return ", ".join(parts) or "nothing"


def row_text(head: Record, record: Record, columns: list[int]) -> str:
    """Such as `2d6 goblins (HD: 1): They are lost.` The number goes first, where it is rolled."""
    number, main, figures, prose = (list[str]() for _ in range(4))
    for column in columns:
        heading, cell = plain(head.cell(column)), " ".join(record.cell(column).split())
        if not cell or (main and cell in "-–—"):
            continue
        if word(heading) in _NUMBER and len(columns) > 1:
            number += [cell] if cell not in "-–—" else []
        elif not main or not heading:
            main.append(cell)
        elif word(heading) in _PROSE | {"text"}:
            prose.append(cell)
        else:
            figures.append(f"{heading}: {cell}")
    text = " ".join([*number, ", ".join(main), *([f"({'; '.join(figures)})"] if figures else [])]).strip()
    return (" " if text.rstrip("*_").endswith(tuple(".:!?")) else ": ").join(
        filter(None, [text, " ".join(prose)])
    )
