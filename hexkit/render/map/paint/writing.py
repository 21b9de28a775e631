"""Writes elements as SVG text. It is the only module that knows svgwrite."""

from typing import Any

from hexkit.core.late_imports import putting_off
from hexkit.render.map.paint.node import RUN, Node

# Its web fonts and its validator take longer to load than a small map takes to draw.
with putting_off("svgwrite.drawing", "svgwrite.validator2"):
    from svgwrite.base import BaseElement
    from svgwrite.etree import etree


class _Element(BaseElement):  # type: ignore[misc]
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
    text = etree.tostring(_Element(root, runs).get_xml(), "unicode")  # svgwrite's own goes by way of bytes
    pieces = text.replace(" />", "/>").split(f"<{RUN}/>")
    return "".join([each for pair in zip(pieces, [*runs, ""], strict=True) for each in pair])
