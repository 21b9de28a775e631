"""JSON Schemas for the TOML files, so that editors can complete and check them."""

from typing import Any

import msgspec

from hexkit.campaign.reading.terrain import built_in
from hexkit.campaign.schema.files import CampaignFile, KeyFile, MapFile, SessionFile
from hexkit.core.icons import LANDMARK_ICONS
from hexkit.rules.house import house_schema
from hexkit.rules.reading import shipped
from hexkit.rules.registry import RULE_SETS
from hexkit.rules.rule_set import RuleSet
from hexkit.rules.schema import RulesFile
from hexkit.rules.unused import unused_keys

_FILES = {
    "campaign": CampaignFile,
    "map": MapFile,
    "key": KeyFile,
    "session": SessionFile,
    "rules": RulesFile,
}


def schema_of(kind: str, rules: RuleSet | None = None) -> dict[str, Any]:
    """For one rule set, it has only the keys that those rules use."""
    files = [rules.file] if rules else list(map(shipped, RULE_SETS))
    houses = list(map(house_schema, files)) if kind == "campaign" else []
    (root, *house_refs), definitions = msgspec.json.schema_components([_FILES[kind], *houses])

    def describe(entry: str, key: str, **more: Any) -> None:
        if entry in definitions:
            definitions[entry]["properties"][key].update(more)

    describe("CampaignFile", "rules", examples=[*RULE_SETS, "rules/ours.toml"])
    if houses:
        # A rules file of the campaign's own may have any house rules.
        describe(
            "CampaignFile",
            "house",
            **(house_refs[0] if rules else {"anyOf": [*house_refs, {"type": "object"}]}),
        )
    describe("LandmarkEntry", "icon", enum=LANDMARK_ICONS, default="marker")
    describe("HexEntry", "terrain", examples=list(built_in()))
    describe("TerrainEntry", "like", examples=list(built_in()))
    for name, definition in definitions.items():
        for key in (
            unused_keys(rules)
            if rules and kind != "rules" and not name.startswith(("House", "Landmark"))
            else ()
        ):
            if key not in definition.get("required", ()):  # as are a moon's `days`, which are no sheet's
                definition.get("properties", {}).pop(key, None)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}


def json_schema(kind: str) -> bytes:
    return msgspec.json.format(msgspec.json.encode(schema_of(kind)), indent=2) + b"\n"
