"""Writes elements as SVG text. It is the only module that knows svgwrite."""

import sys
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

from hexkit.render.map.paint.node import RUN, Node


def _base_element() -> Any:
    """svgwrite's element, imported alone.

    The package also loads urllib, to fetch web fonts, and the tables of its validator. hexkit uses neither,
    and they take longer than drawing a map does. So stand-ins hold their places during this one import.
    """
    others = {name: sys.modules.pop(name) for name in _loaded()}
    package, validator = find_spec("svgwrite"), ModuleType("svgwrite.validator2")
    assert package
    vars(validator)["get_validator"] = None
    sys.modules |= {package.name: module_from_spec(package), validator.__name__: validator}
    try:
        from svgwrite.base import BaseElement
    finally:
        for name in _loaded():
            del sys.modules[name]
        sys.modules |= others
    return BaseElement


def _loaded() -> list[str]:
    return [name for name in list(sys.modules) if name.partition(".")[0] == "svgwrite"]


class _Element(_base_element()):  # type: ignore[misc]
    debug, profile = False, "full"

    def __init__(self, node: Node, runs: list[str]) -> None:
        self.elementname, self.text = node.tag, node.text
        self.attribs: dict[str, object] = {}
        self.elements: list[_Element] = []
        self.update(node.attributes)
        follows_run = False
        for child in node.children:
            if child.tag != RUN:
                self.elements.append(_Element(child, runs))
            elif follows_run:
                runs[-1] += child.text
            else:
                runs.append(child.text)
                self.elements.append(_PLACE_OF_A_RUN)
            follows_run = child.tag == RUN

    def get_xml(self) -> Any:
        xml = super().get_xml()
        xml.text = self.text
        return xml


_PLACE_OF_A_RUN = _Element(Node(RUN, {}), [])


def written(root: Node) -> str:
    runs: list[str] = []
    pieces = _Element(root, runs).tostring().replace(" />", "/>").split(f"<{RUN}/>")
    return "".join([each for pair in zip(pieces, [*runs, ""], strict=True) for each in pair])
