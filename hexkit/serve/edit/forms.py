"""The form for a thing, and the forms for a hex."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from hexkit.campaign.folder import is_note
from hexkit.campaign.hex_names import home_map
from hexkit.campaign.notes import HEX
from hexkit.campaign.reading.terrain import built_in
from hexkit.campaign.spellings import plain_key
from hexkit.campaign.writing.note_rooms import ROOMS, PlaceEditor
from hexkit.campaign.writing.text_editor import TEXT, TextEditor
from hexkit.core.hexes import Hex, parse_hex
from hexkit.core.names import alphabetical, fold
from hexkit.core.problems import Problem
from hexkit.serve.edit.documents import FieldPath, follow
from hexkit.serve.edit.draft import Draft
from hexkit.serve.edit.fields import Field, FieldMaker
from hexkit.serve.edit.problem_places import place_problems
from hexkit.serve.edit.references import kinds_named_by
from hexkit.serve.edit.schemas import Schema, branch_for, entry_schema, table_branch
from hexkit.serve.edit.things import LANDMARK, SETTINGS, Thing, is_section

_NOT_IN_FORMS = ("format", "grid", "link_names")


class Form(Struct):
    thing: Thing
    help: str
    fields: list[Field]
    problems: list[Problem]  # those that are about no one field


def form_for(draft: Draft, thing: Thing, problems: Sequence[Problem]) -> Form:
    maker, schema = FieldMaker(partial(_suggestions, draft)), schema_of(draft, thing)
    if thing.path == (TEXT,):
        fields = [maker.field({}, TextEditor(thing.file, draft.folder.files[thing.file]).text, thing.path)]
    elif is_note(thing.file):
        editor = PlaceEditor(thing.file, draft.folder.files[thing.file])
        fields = maker.members(schema, {key: editor.get((key,)) for key in schema["properties"]}, ())
    else:
        value = follow(draft.contents(thing.file).document, thing.path)[1]
        if "properties" in schema:
            sections = [key for key, each in schema["properties"].items() if is_section(each)]
            without = (*_NOT_IN_FORMS, *(sections if thing.kind == SETTINGS else ()))
            fields = maker.members(
                schema, {"gm": value} if isinstance(value, str) else value, thing.path, without
            )
        else:
            fields = [maker.field(schema, value, thing.path, required=True)]
    about = schema.get("description", "") if "properties" in schema else ""
    return Form(thing, about, fields, place_problems(draft, thing, fields, problems))


def hex_forms(draft: Draft, hex: Hex, problems: Sequence[Problem]) -> list[Form]:
    """Its entry, which may be yet to be written; its notes; and whoever is there."""
    here = draft.at_hex(hex)
    things = [thing for thing in here if thing.kind == HEX or is_note(thing.file)]
    is_in_note = any(thing.kind == HEX and not thing.path for thing in things)
    unwritten = None if any(thing.path for thing in things) else new_hex_entry(draft, hex)
    if unwritten:
        things.insert(len(things) if is_in_note else 0, unwritten)
    places = {fold(name) for each in here for name in (each.name, f"{hex} {each.name}")}
    aliases = (draft.value(each, "alias") for each in here if each.kind == LANDMARK)
    places |= {fold(str(alias)) for alias in aliases if alias}
    for thing in draft.things(*kinds_with(draft, "at")):
        at = str(draft.value(thing, "at") or "")
        things += [thing] if parse_hex(at) == hex or fold(at) in places else []
    forms = [form_for(draft, thing, problems) for thing in things]
    for form in forms:
        if form.thing == unwritten and is_in_note:  # the note has all its other fields
            form.fields = [field for field in form.fields if field.kind == "items"]
    return forms


def new_hex_entry(draft: Draft, hex: Hex) -> Thing:
    """In the file that has the nearest hex."""
    keyed = [each for each in draft.things(HEX) if each.hex and each.hex.map == hex.map and each.path]
    layout = draft.geography.layout(hex)
    nearest = min(keyed, key=lambda each: layout.distance(hex, each.hex or hex), default=None)
    file = nearest.file if nearest else draft.geography.maps[hex.map].where.file
    number = hex.as_typed_on(home_map(file))
    return Thing(HEX, str(hex), file, (HEX, number), hex)


def kinds_with(draft: Draft, key: str) -> list[str]:
    """The kinds of named thing that have the key."""
    sections = draft.schema()["properties"].items()
    return [kind for kind, each in sections if key in table_branch(entry_schema(each)).get("properties", ())]


def schema_of(draft: Draft, thing: Thing) -> Schema:
    if thing.path == (TEXT,):
        return {}
    if is_note(thing.file):
        return _note_schema(draft.schema(), thing.kind)
    schema = draft.schema(thing.file)
    for step in thing.path:
        table = table_branch(schema)
        if not isinstance(step, str):
            schema = branch_for(schema, [])["items"]
        else:
            known = {plain_key(key): each for key, each in table.get("properties", {}).items()}
            schema = known.get(plain_key(step)) or entry_schema(table)
    return table_branch(schema) or schema


def _note_schema(campaign: Schema, kind: str) -> Schema:
    """Front matter holds plain values only. Rooms are the note's numbered headings."""
    entry = table_branch(entry_schema(campaign["properties"][HEX if kind == LANDMARK else kind]))
    keys = {key: each for key, each in entry["properties"].items() if key != "name"}
    if kind == LANDMARK:
        keys = keys["landmarks"]["items"]["properties"] | keys
    plain = {key: branch_for(each, None) for key, each in keys.items() if key not in _NOT_IN_FORMS}
    return {
        "properties": {
            key: each
            for key, each in plain.items()
            if key == ROOMS or each.get("type") not in ("object", "array")
        }
    }


def _suggestions(draft: Draft, path: FieldPath) -> list[str]:
    names = {each.name for each in draft.things(*kinds)} if (kinds := kinds_named_by(path)) else set()
    if "terrain" in kinds:
        names |= {each.name for each in built_in().values()}
    return sorted(names, key=alphabetical)
