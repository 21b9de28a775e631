"""An element of a drawing, before it is written."""

from collections.abc import Sequence
from typing import NamedTuple

RUN = "run-of-uses"  # the tag of a node whose text is markup, which goes into the document as it is


class Node(NamedTuple):
    tag: str
    attributes: dict[str, object]
    children: Sequence["Node"] = ()
    text: str = ""
