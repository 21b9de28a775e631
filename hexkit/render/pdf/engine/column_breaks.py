"""Splits WeasyPrint's laid-out boxes into bands: the runs of lines between which a column may end.

Lengths are CSS pixels.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

# The boxes from the root down to a line, a picture, or a block that is not to be split.
Path = tuple[Any, ...]
# Nothing taller than this, about 85 mm, is kept whole just because it asks to be: it would leave a hole.
# `break-inside: avoid-page` asks more firmly, and is granted twice as much.
_TALLEST_KEPT = 320
_SLACK = 0.5
_KEPT = {"article": "column", "table": "page"}
_SMALL_GAIN = 1.2  # how much more a table holds in small type


class Band(NamedTuple):
    paths: list[Path]
    top: float
    bottom: float
    depth: int  # how deep in the document a break before it falls; shallow breaks are tidier
    role: str
    column_width: float  # that of the `columns` block which holds it, or 0

    @property
    def hex(self) -> str:
        return _nearest(self.paths[-1], "data-hex")

    @property
    def keep(self) -> str:
        """An article is kept in one column, and a table on one page, unless it has `data-runs`."""
        outermost = next((box for box in self.paths[-1] if box.element.tag in _KEPT), None)
        if outermost is None or outermost.element.get("data-runs"):
            return ""
        return f"{_KEPT[outermost.element.tag]} {outermost.position_y:.0f}"

    @property
    def insets(self) -> list[str]:
        return _insets(self.paths[0])

    @property
    def picture(self) -> tuple[float, float] | None:
        """Its left edge and width, if it has `data-fills`."""
        box = self.paths[-1][-1]
        return (box.border_box_x(), box.border_width()) if box.element.get("data-fills") else None

    @property
    def flowers(self) -> Iterator[tuple[str, tuple[float, ...]]]:
        for box in (box for path in self.paths for box in _floats(path[-1])):
            if hex := box.element.get("data-flower"):
                left, top = box.border_box_x(), box.border_box_y()
                yield hex, (left, top, left + box.width, top + box.height)

    @property
    def leads(self) -> bool:
        """It ends in a heading."""
        return any(box.style["break_after"] == "avoid" for box in self.paths[-1])

    @property
    def ink_width(self) -> float:
        """The width of its first line of text."""
        return float(next((b.width for b in self.paths[0][-1].descendants() if _is(b, "LineBox")), 0))

    @property
    def table_head(self) -> "Band | None":
        """The head to repeat if a column starts with this band."""
        path = self.paths[0]
        for index, box in enumerate(path[:-1]):
            if _is(box, "TableBox") and (head := box.children[0]).is_header and path[index + 1] is not head:
                return Band([(*path[: index + 1], head)], *_extent(head), 0, "", 0)
        return None

    def tree(self) -> Any:
        """A copy of the document that holds nothing but this band."""
        return _pruned(self.paths, 0)[0]


def bands(root: Any) -> list[Band]:
    found: list[Band] = []
    was_apart: object = None
    for path in sorted(_leaves((root,)), key=lambda path: _extent(path[-1])[0]):
        top, bottom = _extent(path[-1])
        role = _nearest(path, "data-role")
        kind = "" if role == "plate" else role, _column_width(path)
        apart = _insets(path), path[-1].element.get("data-fills")
        is_new = not found or kind != (found[-1].role, found[-1].column_width) or apart != was_apart
        was_apart = apart
        if is_new:
            found.append(Band([path], top, bottom, 0, *kind))
            continue
        last = found[-1]
        depth = _shared(last.paths[-1], path)
        kept = _kept_together(last.paths[-1], path, depth) and last.bottom - last.top < _TALLEST_KEPT
        if kept or top < last.bottom - _SLACK:
            last.paths.append(path)
            found[-1] = last._replace(bottom=max(bottom, last.bottom))
        else:
            found.append(Band([path], top, bottom, depth, *kind))
    return found


def wide_tables(page: Any) -> Iterator[tuple[str, str]]:
    """The `data-number` of each table that sticks out of its block, and the `data-fit` that would mend it.

    A table of the GM's own leaves its column to "span" the page. Where that will not do it is set "small",
    and at the last it is "squeezed", which breaks words.
    """
    for path in _tables((page.children[0],)):
        *_, block, table = path
        if table.width > block.width + 1:
            free = not table.element.get("class") and not any(map(_is_indented, path))
            widest = page.width if free else block.width
            fit = ["span"] if free else []
            if table.width > widest:
                fit.append("small" if table.width < widest * _SMALL_GAIN else "small squeezed")
            yield table.element.get("data-number"), " ".join(fit)


def _tables(path: Path) -> Iterator[Path]:
    for child in getattr(path[-1], "children", ()):
        if child.is_table_wrapper:
            yield (*path, child)
        elif _is(child, "BlockBox"):
            yield from _tables((*path, child))


def _is_indented(box: Any) -> bool:
    return bool(box.content_box_x() > _SLACK)


def _spans(box: Any) -> bool:
    return "span" in box.element.get("data-fit", "")


def _nearest(path: Path, attribute: str) -> str:
    """The innermost value of an HTML attribute."""
    return next(filter(None, (box.element.get(attribute) for box in reversed(path))), "")


def _insets(path: Path) -> list[str]:
    """The kind of each that it is in, and where that stands."""
    outermost = {id(box.element): box for box in reversed(path) if _inset_kind(box)}
    return [f"{_inset_kind(box)} {box.position_y:.0f}" for box in reversed(outermost.values())]


def _inset_kind(box: Any) -> str:
    return "pages" if box.element.get("data-role") == "plate" else str(box.element.get("data-inset", ""))


def _floats(box: Any) -> list[Any]:
    return [each for each in (box, *getattr(box, "children", ())) if each.is_floated()]


def _column_width(path: Path) -> float:
    if any(map(_spans, path)):
        return 0
    return next((box.width for box in path if "columns" in box.element.get("class", "").split()), 0)


def _is(box: Any, kind: str) -> bool:
    return type(box).__name__ == kind


def _extent(box: Any) -> tuple[float, float]:
    top = box.border_box_y()
    return top, top + box.border_height()


def _leaves(path: Path) -> Iterator[Path]:
    box = path[-1]
    children = getattr(box, "children", ())
    whole = len(path) > 2 and _whole(box) and not any(_spans(table[-1]) for table in _tables((box,)))
    if _is(box, "LineBox") or not children or whole:
        yield path
    else:
        for child in children:
            yield from _leaves((*path, child))


def _whole(box: Any) -> bool:
    if not box.is_in_normal_flow():
        return bool(box.height < _TALLEST_KEPT or box.is_absolutely_positioned())
    if box.style["position"] == "relative":  # things may be pinned anywhere in it, as on the cover
        return True
    if box.style["break_inside"] == "avoid-page":
        return bool(box.height < 2 * _TALLEST_KEPT)
    decorated = box.background or box.border_top_width or box.border_bottom_width
    if decorated or box.style["break_inside"] == "avoid" or _is(box, "TableRowBox"):
        return bool(box.border_height() < _TALLEST_KEPT)
    # A bar at the side runs on well, so only a short passage is worth a hole.
    return bool(box.border_left_width and box.border_height() < _TALLEST_KEPT / 2)


def _shared(before: Path, after: Path) -> int:
    return next(index for index, (a, b) in enumerate(zip(before, after, strict=False)) if a is not b)


def _kept_together(before: Path, after: Path, depth: int) -> bool:
    if _is(after[depth], "LineBox"):
        # Lines go in twos, and the last in a three if need be: no widow and no orphan.
        lines = after[depth - 1].children
        number = lines.index(after[depth])
        return bool(number % 2 or number == len(lines) - 1)
    return (
        any(getattr(box, "is_header", False) for box in before)
        or any(box.style["break_after"] == "avoid" for box in before[depth:])
        or any(box.style["break_before"] == "avoid" for box in after[depth:])
    )


def _pruned(paths: list[Path], depth: int) -> list[Any]:
    boxes = []
    for _, group in groupby(paths, key=lambda path: id(path[depth])):
        below = list(group)
        box = below[0][depth]
        if len(below[0]) > depth + 1:
            box = box.copy_with_children(_pruned(below, depth + 1))
            # A split box is left bare, or each of its bands would paint the whole frame again.
            box.background = None
            box.border_top_width = box.border_right_width = box.border_bottom_width = 0
            if box.border_left_width:  # but for a bar at its side, of which each has its own length
                tops, bottoms = zip(*(_extent(path[-1]) for path in below), strict=True)
                box.position_y, box.height = min(tops) - box.margin_top, max(bottoms) - min(tops)
        boxes.append(box)
    return boxes
