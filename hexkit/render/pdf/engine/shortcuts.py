"""Has WeasyPrint remember what it would work out again for every element, line and word.

Each of these calls WeasyPrint's own function, only less often. None changes what is drawn: test_shortcuts.py
sets the same pages with and without them.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

from weasyprint import css
from weasyprint.draw import border, color
from weasyprint.draw import text as text_drawing
from weasyprint.formatting_structure.boxes import InlineBox, LineBox, TextBox
from weasyprint.layout import block, inline, percent, preferred, table
from weasyprint.text import line_break
from weasyprint.text.ffi import ffi, gobject, pango

ffi.cdef("PangoLayout *pango_layout_copy(PangoLayout *src);")
_style_attributes = css.find_style_attributes
_set_up = line_break.Layout.setup
_reactivate = line_break.Layout.reactivate
_split_inline_box = inline.split_inline_box
_new = ffi.new
_remembered = lru_cache(maxsize=4096)


def _shared_style_attributes(*arguments: Any) -> Iterator[tuple[Any, ...]]:
    """Elements share a computed style only if these are the very same, and so do all their descendants.

    So an `id` is not made a style. Cutting reads it from the element.
    """
    known: dict[str, Any] = {}
    for specificity, element, declarations, base_url in _style_attributes(*arguments):
        if specificity == (1, 0, 0):
            yield specificity, element, known.setdefault(element.get("style"), declarations), base_url
        elif declarations[0].name != "-weasy-anchor":
            yield specificity, element, declarations, base_url


def _once_a_style(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function whose first argument is a style. Its results are kept in the style."""

    def remembering(style: Any, *arguments: Any) -> Any:
        known, key = style.__dict__, (function, *arguments)
        if key not in known:
            known[key] = function(style, *arguments)
        return known[key]

    return remembering


@_once_a_style
def _blank_layout(style: Any) -> Any:
    layout = object.__new__(line_break.Layout)
    _set_up(layout, style)
    # Drawing sets this, and Pango shapes the text again if that is a change.
    pango.pango_layout_set_single_paragraph_mode(layout.layout, style["white_space"] == "normal")
    return vars(layout)


def _copy_blank_layout(layout: Any, style: Any) -> None:
    blank = _blank_layout(style)
    vars(layout).update(
        blank, layout=ffi.gc(pango.pango_layout_copy(blank["layout"]), gobject.g_object_unref)
    )


def _reactivate_if_justified(layout: Any, style: Any) -> None:
    """Any other line is drawn as it was shaped when it was measured."""
    if layout.justification_spacing:
        _reactivate(layout, style)


@_once_a_style
def _first_line(style: Any, text: str, context: Any, *options: Any) -> Any:
    return line_break.split_first_line(text, style, context, *options)


def _split_first_line(
    text: str,
    style: Any,
    context: Any,
    width: Any,
    spacing: float,
    is_line_start: bool = True,
    minimum: bool = False,
) -> Any:
    options = context, width, spacing, is_line_start, minimum
    if width == 0:  # only the first word counts, if a line may end after it
        line = _first_line(style, text[: text.find(" ") + 2], *options)
        if " " in text and line[2]:
            return line
    return _first_line(style, text, *options)


def _split_or_copy(context: Any, box: Any, left: float, right: float, *more: Any) -> Any:
    """A first line that is like one before it, as a hex's figures often are, is a copy of that."""
    _, resumed_at, *_, first_letter_style, first_line_style = more
    if type(box) is not LineBox or resumed_at or first_letter_style or first_line_style:
        return _split_inline_box(context, box, left, right, *more)
    known, key = box.style.__dict__, (_contents(box), box.position_x, left, right)
    if not known.get(key):
        split = _split_inline_box(context, box, left, right, *more)
        if key not in known:  # most are never seen again, and are not worth a copy
            known[key] = None
            return split
        known[key] = split
    line = known[key][0].deepcopy()
    line.element = box.element
    return line, *known[key][1:]


def _contents(box: Any) -> object:
    if type(box) is TextBox:
        inside: object = box.text
    elif type(box) in (LineBox, InlineBox):
        inside = (*box.element.items(), *map(_contents, box.children))
    else:
        return object()  # like nothing else, as a picture or a float may depend on where it is
    return id(box.style), box.trailing_collapsible_space, inside


def _least_width_beside_floats(context: Any, line: Any, **options: Any) -> float:
    """It tells whether a line fits beside a float, but is measured for all that come after one too."""
    floats = context.excluded_shapes
    beside = [box for box in floats if box.position_y + box.margin_height() > line.position_y]
    floats[:-1] = [box for box in beside if box is not floats[-1]]  # or each line is tried against them all
    return float(preferred.inline_min_content_width(context, line, **options)) if beside else 0


@_once_a_style
def _used_lengths(style: Any, *block_size: Any) -> dict[str, Any]:
    box = SimpleNamespace(style=style)
    percent.resolve_percentages(box, block_size)
    return vars(box)


def _resolve_percentages(box: Any, containing_block: Any) -> None:
    has_own_borders = box.style["border_collapse"] == "collapse"
    if has_own_borders or type(containing_block) is tuple:
        percent.resolve_percentages(box, containing_block)
    else:
        box.__dict__.update(_used_lengths(box.style, containing_block.width, containing_block.height))


def _new_of_any_length(c_type: str, *values: Any) -> Any:
    """To subset a font it names an array's length in its type, and cffi takes 3 ms to parse each new name."""
    return _new("hb_codepoint_t[]" if c_type.startswith("hb_codepoint_t[") and values else c_type, *values)


_SHORTCUTS = (
    (css, "find_style_attributes", _shared_style_attributes),
    *((module, "get_color", _once_a_style(color.get_color)) for module in (border, color, text_drawing)),
    (ffi, "new", _new_of_any_length),
    (line_break.Layout, "setup", _copy_blank_layout),
    (line_break.Layout, "deactivate", lambda layout: None),
    (line_break.Layout, "reactivate", _reactivate_if_justified),
    (line_break, "get_next_break_point_from_text", _remembered(line_break.get_next_break_point_from_text)),
    (line_break, "get_next_word_boundaries", _remembered(line_break.get_next_word_boundaries)),
    (inline, "strut", _once_a_style(line_break.strut)),
    (inline, "split_first_line", _split_first_line),
    (inline, "split_inline_box", _split_or_copy),
    *((module, "resolve_percentages", _resolve_percentages) for module in (block, inline, table)),
    (inline, "inline_min_content_width", _least_width_beside_floats),
    (preferred, "split_first_line", _split_first_line),
    (line_break.pyphen, "language_fallback", cache(line_break.pyphen.language_fallback)),
)
REPLACED = [(owner, name, getattr(owner, name)) for owner, name, _ in _SHORTCUTS]


def take_shortcuts() -> None:
    for owner, name, shortcut in _SHORTCUTS:
        setattr(owner, name, shortcut)
