"""The shape of each TOML file. Validation and the JSON Schema both come from these.

This module has what all entries share.
"""

from typing import Annotated

from msgspec import Meta, Struct

FORMAT = 1

Format = Annotated[int, Meta(ge=1, description="The version of the file format.")]
HexText = Annotated[str, Meta(description='A hex, in quotes: "0304" or "sea:0304".')]
GmText = Annotated[str, Meta(description="Markdown for the GM only. [[0304]] and [[Name]] are links.")]
PlayersText = Annotated[str, Meta(description="Markdown that the players get once they know of this.")]
Alias = Annotated[str, Meta(description="What the players call it. They never get its name.")]
LinkNames = Annotated[list[str], Meta(description="Other names for the GM's links and logs.")]


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass
