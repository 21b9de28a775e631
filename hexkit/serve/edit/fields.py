"""Makes the fields of a form from a schema and the values that a file has."""

import re
from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct

from hexkit.campaign.spellings import TRUTHS, plain_key
from hexkit.core.names import capital
from hexkit.core.problems import Problem
from hexkit.serve.edit.documents import FieldPath, Item, as_list, as_table, items_of, written_key
from hexkit.serve.edit.references import MEMBER, kind_of_keys
from hexkit.serve.edit.schemas import Schema, blank, branch_for, branches, entry_schema, is_table

# Text of several lines that is no Markdown, or is a row's, by the key that it stands at or under.
_LINES = {"log", "grid", "tables", "text"}
_PROSE = {"gm", "players", "specials", "loot"}
_LABELS = {"gm": "For the GM", "players": "For the players"}


class Field(Struct, omit_defaults=True):
    """`kind`: line, lines, prose, list, names, number, flag or choice; or group, items or entries."""

    kind: str
    path: FieldPath
    key: str
    label: str
    help: str = ""
    stored: Any = None  # as the file has it, to tell whether that has changed meanwhile
    value: Any = None  # as it is shown
    default: Any = None
    required: bool = False
    numeric: bool = False  # digits are a number, and not text
    choices: list[Any] = []
    fields: list["Field"] = []
    blank: Any = None  # a new item or entry
    wider: Any = None  # the same value in a form that can say more
    problems: list[Problem] = []


class FieldMaker(Struct, frozen=True):
    suggest: Callable[[FieldPath], list[str]]

    def field(self, schema: Schema, value: Any, path: FieldPath, required: bool = False) -> Field:
        key = next((step for step in reversed(path) if isinstance(step, str)), "")
        label = _LABELS.get(plain_key(key)) or capital(plain_key(key).replace("-", " "))
        branch, options = branch_for(schema, value), branches(schema)
        # A hex that is only text is short for its `gm`.
        if short := next((each for each in options if "gm" in each.get("properties", ())), None):
            branch, value = short, {"gm": value} if isinstance(value, str) else value
        field = Field("line", path, key, label, _help(branch), required=required)
        if "properties" in branch:
            field.kind, field.fields = "group", self.members(branch, value, path)
        elif is_table(branch):
            field.kind, each = "entries", entry_schema(branch) or {}
            field.blank = blank(each)
            for name, entry in as_table(value).items():
                field.fields.append(self.field(each, entry, (*path, name), required=True))
                field.fields[-1].label = name
        elif branch.get("type") == "array" and is_table(each := branch.get("items", {})):
            field.kind, field.blank = "items", blank(each)
            field.fields = [self.field(each, entry, (*path, item)) for item, entry in items_of(value)]
        else:
            self._fill_in(field, branch, value)
            field.numeric = any(each.get("type") in ("integer", "number") for each in options)
            field.wider = _widened(options, value)
        return field

    def members(
        self, schema: Schema, value: Any, path: FieldPath, without: Collection[str] = ()
    ) -> list[Field]:
        """Keys that the schema lacks come last, so that they can be cleared."""
        table, required = as_table(value), schema.get("required", ())
        known = {written_key(table, key): key for key in schema["properties"]}
        return [
            self.field(
                schema["properties"].get(key, {}), table.get(written), (*path, written), key in required
            )
            for written, key in (known | {each: each for each in table if each not in known}).items()
            if key not in without
        ]

    def _fill_in(self, field: Field, schema: Schema, value: Any) -> None:
        field.stored, field.value, field.default = value, value, schema.get("default")
        names = {plain_key(step) for step in field.path[:1] + field.path[-1:] if not isinstance(step, Item)}
        if schema.get("type") == "boolean":
            field.kind, field.value = "flag", TRUTHS.get(plain_key(str(value)), value)
        elif "enum" in schema:
            field.kind, field.choices = "choice", list(schema["enum"])
            same = (each for each in field.choices if plain_key(str(each)) == plain_key(str(value)))
            field.value = None if value is None else next(same, value)
        elif schema.get("type") == "array" and kind_of_keys(field.path) == MEMBER:
            field.kind, field.value = "names", [*map(str, as_list(value))]
        elif schema.get("type") == "array":
            field.kind, field.value = "list", "\n".join(map(str, as_list(value)))
        elif schema.get("type") in ("integer", "number"):
            field.kind = "number"
        else:
            field.value = "\n".join(map(str, as_list(value)))
            if names & _PROSE or "Markdown" in field.help:
                field.kind = "prose"
            elif names & _LINES or "\n" in field.value:
                field.kind = "lines"
            else:
                field.choices = self.suggest(field.path) or list(schema.get("examples", ()))


def _help(schema: Schema) -> str:
    """Without the marks that only TOML needs, which would be typed into the field as they stand."""
    return re.sub(r', in quotes|\["|"\]|["`]|\{ | \}', "", schema.get("description", ""))


def _widened(options: list[Schema], value: Any) -> Any:
    table = next(filter(is_table, options), None)
    if table is None or value is None:
        return None
    if isinstance(value, list):
        return {str(name): blank(entry_schema(table)) for name in value}
    return {next(iter(table.get("properties", ())), "default"): value}
