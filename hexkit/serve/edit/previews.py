"""Shows text as its reader will see it, and a roll table with its dice and odds."""

from msgspec import Struct

from hexkit.campaign.links import Target
from hexkit.campaign.places import Landmark
from hexkit.campaign.reading.true_names import A_TALE
from hexkit.campaign.subjects import Subject
from hexkit.campaign.table_reading import read_table, read_table_file
from hexkit.core.markdown.comments import without_comments
from hexkit.core.names import percent
from hexkit.core.problems import Problems, Where
from hexkit.render.prose import to_html
from hexkit.serve.edit.draft import draft_of
from hexkit.serve.workbench.data_addresses import picture_address
from hexkit.serve.workbench.state import Workbench
from hexkit.views.common import Ref
from hexkit.views.linking import Linker

_MOST_ROWS = 200


class Previewed(Struct, frozen=True):
    file: str
    text: str
    key: str = "gm"


def prose_preview(bench: Workbench, asked: Previewed) -> str:
    """The players' is as it reads once they know all that it links to."""

    def resolve(typed: str, targets: list[Target]) -> tuple[str, Ref | None]:
        first = next(iter(targets), None)
        words = ""
        if isinstance(first, Landmark | Subject) and asked.key == "players":
            words = first.alias or (A_TALE if isinstance(first, Subject) and first.kind == "lore" else "")
        return words or typed, None if first is None else Ref("place", "any", typed)

    text = without_comments(asked.text)[0].text
    prose = Linker(*draft_of(bench).loaded, resolve).prose(text, Where(asked.file))
    return str(to_html(prose, lambda kind, id: "#", picture_address, top=4))


def table_preview(bench: Workbench, asked: Previewed) -> object:
    if asked.file.casefold().startswith("tables/"):
        tables = read_table_file(asked.file, asked.text, Problems())
    else:
        tables = [*filter(None, [read_table(asked.key, asked.text, Where(asked.file), Problems())])]
    return [
        {
            "name": table.name,
            "dice": str(table.dice),
            "rows": [
                (row.numbers, row.text, percent(chance))
                for row, chance in zip(table.rows[:_MOST_ROWS], table.odds(), strict=False)
            ],
        }
        for table in tables
    ]
