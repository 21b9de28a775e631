"""The elements of a drawing, and the canvas that gathers them into a document."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from hexkit.render.map.paint.node import RUN
from hexkit.render.map.paint.node import Node as Node

Copy = tuple[str, int, int, float]  # an href, and its x, y and scale

_PEN: dict[str, Any] = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_PIECES_IN_A_PATH = 200  # few elements, yet each small enough for a browser to skip when it is out of view


def group(children: Iterable[Node | None], **attributes: object) -> Node | None:
    """None if there is nothing in it. Names are as in svgwrite: `stroke_width`, `class_`."""
    kept = [child for child in children if child]
    return Node("g", attributes, kept) if kept else None


def path(data: str, **attributes: object) -> Node:
    return Node("path", {"d": data, **attributes})


def merged(pieces: Sequence[str], **attributes: object) -> Node | None:
    """Many pieces of path data that are painted alike."""
    starts = range(0, len(pieces), _PIECES_IN_A_PATH)
    if len(starts) == 1:
        return path("".join(pieces), **attributes)
    return group((path("".join(pieces[at : at + _PIECES_IN_A_PATH])) for at in starts), **attributes)


def use(href: str, x: float = 0, y: float = 0, scale: float = 1, **attributes: object) -> Node:
    if scale != 1:
        return Node("use", {"href": href, "transform": placed(x, y, scale), **attributes})
    return Node("use", {"href": href, "x": round(x) or None, "y": round(y) or None, **attributes})


def uses(copies: Iterable[Copy]) -> Node | None:
    """Many `use` elements. They hold only ids and numbers, so they are spared the cost of an object each."""
    markup = "".join(
        [
            f'<use href="{href}" x="{x}" y="{y}"/>'
            if scale == 1
            else f'<use href="{href}" transform="matrix({_factor(scale)} {x} {y})"/>'
            for href, x, y, scale in copies
        ]
    )
    return Node(RUN, {}, text=markup.replace(' y="0"', "")) if markup else None


def finished(nodes: Iterable[Node]) -> Node:
    """Elements that are written at once, to be kept for many documents."""
    from hexkit.render.map.paint.writing import written

    return Node(RUN, {}, text=written(Node("g", {}, list(nodes))).removeprefix("<g>").removesuffix("</g>"))


def placed(x: float, y: float, scale: float) -> str:
    """The transform that puts the origin at a point."""
    return f"matrix({_factor(scale)} {round(x, 1):g} {round(y, 1):g})"


@lru_cache(maxsize=256)
def _factor(scale: float) -> str:
    short = f"{scale:.4g}".removeprefix("0")
    return f"{short} 0 0 {short}"


def words(text: str) -> str:
    """As typed, but for the characters that XML cannot hold."""
    return _NOT_XML.sub(" ", text)


class Canvas:
    """One document in the making: it holds the shapes that are drawn once and used many times."""

    def __init__(self, id_prefix: str) -> None:
        self._prefix = re.sub(r"[^A-Za-z0-9-]", lambda odd: f"_{ord(odd[0]):x}_", id_prefix)
        self._hrefs: dict[Hashable, str] = {}
        self._definitions: list[Node] = []

    def define(self, key: Hashable, make: Callable[[], Node | None]) -> str:
        """The href of the shape with this key, which is made the first time that it is asked for."""
        if key not in self._hrefs:
            node = make() or Node("g", {})
            name = f"{self._prefix}-{len(self._definitions)}"
            self._definitions.append(
                Node(node.tag, {**node.attributes, "id": name}, node.children, node.text)
            )
            self._hrefs[key] = f"#{name}"
        return self._hrefs[key]

    def marked(
        self, key: Hashable, make: Callable[[], Node | None], points: Sequence[tuple[float, float]]
    ) -> Node:
        """The shape at each point, as markers. A browser copies a shape for each `use`, and tracks the
        copies on every frame of a pan; a path with markers is one thing to it, whatever they hold."""
        whole: dict[str, object] = {"markerUnits": "userSpaceOnUse", "overflow": "visible"}
        marker = self.define(key, lambda: Node("marker", whole, [*filter(None, [group([make()], **_PEN)])]))
        corners = " ".join([f"{x} {y}" for x, y in points])
        return path(f"M{points[0][0] - 1} {points[0][1]} {corners}h1", marker_mid=f"url({marker})")

    def flattened(self, nodes: Sequence[Node | None]) -> Node:
        """The same picture, as one marker."""
        return self.marked(len(self._definitions), lambda: group(nodes), [(0, 0)])

    def document(self, children: Iterable[Node | None], **attributes: object) -> str:
        from hexkit.render.map.paint.writing import written

        body = group(children, **_PEN)
        parts = [Node("defs", {}, self._definitions)] if self._definitions else []
        root = Node(
            "svg", {"xmlns": "http://www.w3.org/2000/svg", **attributes}, [*parts, *filter(None, [body])]
        )
        return written(root)
