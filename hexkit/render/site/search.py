"""Makes the search page, and the scripts that hold its text.

Browsers will not fetch from file://, so the text is shipped as classic scripts. It is cut into shards, so
that one edit rewrites one of them, and so that a phone can index a large campaign a little at a time.
"""

import json
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from hexkit.core.hexes import Hex
from hexkit.render.jobs import Job, Output
from hexkit.render.prose import sections, to_text
from hexkit.render.rewording import name_maps
from hexkit.render.site.addresses import address
from hexkit.render.site.assets import picture_outputs
from hexkit.render.site.pages import Site
from hexkit.views.common import Prose, Ref

_BLOCK = 10  # a shard holds a square of this many hexes a side, or this many sessions


class Document(Struct, frozen=True):
    address: str
    title: str
    kind: str  # shown under the title: "Hex, forest"
    texts: tuple[Prose, ...]
    words: str  # plain text to search besides
    on_map: str  # the address that shows it there, if any
    owner: Ref | None = None  # of a long text, each part of which is found by itself


class SearchIndex:
    """All the text of one site."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._shards: dict[str, list[Document]] = {}

    def add(
        self,
        ref: Ref,
        kind: str,
        *texts: Prose,
        title: str = "",
        words: Iterable[str] = (),
        shard: str = "",
        on_map: str = "",
    ) -> None:
        where = address(ref.kind, ref.id, self._site.frame.place_pages)
        shard = shard or f"{ref.kind}s"
        self.add_page(where, title or ref.label, kind, *texts, words=words, shard=shard, on_map=on_map)

    def add_page(
        self,
        where: str,
        title: str,
        kind: str,
        *texts: Prose,
        words: Iterable[str] = (),
        shard: str = "pages",
        on_map: str = "",
    ) -> None:
        plain = " · ".join(filter(None, words))
        document = Document(where, title, kind, tuple(filter(None, texts)), plain, on_map)
        self._shards.setdefault(shard, []).append(document)

    def add_sections(self, page: str, title: str, kind: str, text: Prose, owner: Ref, shard: str) -> None:
        self._shards.setdefault(shard, []).append(Document(page, title, kind, (text,), "", "", owner))

    def outputs(self) -> list[Output]:
        """The search, and the pictures that the text holds."""
        site = self._site
        shards = {f"search/{name}.js": documents for name, documents in self._shards.items()}
        texts = (text for documents in shards.values() for document in documents for text in document.texts)
        return [
            site.page("search.html", "search", shards=list(shards)),
            *(site.file(path, Job(_write_shard, (each, site.frame.maps))) for path, each in shards.items()),
            *picture_outputs(site, texts),
        ]


def hex_shard(hex: Hex) -> str:
    return f"hexes-{hex.map}-{hex.column // _BLOCK}-{hex.row // _BLOCK}"


def session_shard(number: int) -> str:
    return f"sessions-{number // _BLOCK}"


def _in_parts(documents: list[Document]) -> Iterator[Document]:
    for each in documents:
        if each.owner is None:
            yield each
            continue
        for anchor, heading, part in sections(each.texts[0], each.owner):
            if heading or part:
                where = f"{each.address}#{quote(anchor)}"
                yield replace(each, address=where, title=heading or each.title, texts=(part,))


def _write_shard(documents: list[Document], maps: tuple[tuple[str, str], ...]) -> bytes:
    rows, titles = [], dict(maps)
    for each in _in_parts(documents):
        shown = each.title, each.kind, " ".join([*map(to_text, each.texts), each.words]).strip()
        rows.append(
            (each.address, *(name_maps(text, titles) if maps else text for text in shown), each.on_map)
        )
    return f"hexkitShard({json.dumps(rows, ensure_ascii=False, separators=(',', ':'))});\n".encode()
