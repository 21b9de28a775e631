"""The rule set that a campaign is generated for: one that comes with hexkit, or a GM's own file."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.spellings import plain_key
from hexkit.campaign.toml.files import read_toml
from hexkit.core.names import listing, slug, unknown
from hexkit.core.problems import InputError, Problems
from hexkit.generate.library import Library, read_library
from hexkit.rules.reading import shipped
from hexkit.rules.registry import RULE_SETS, source
from hexkit.rules.schema import RulesFile


class ChosenRules(Struct, frozen=True):
    key: str  # what campaign.toml says
    name: str  # which of the generator's overlays suits it
    data: bytes
    file: RulesFile

    @property
    def files(self) -> dict[str, bytes]:
        return {} if self.key in RULE_SETS else {self.key: self.data}

    @property
    def needs_hazards(self) -> bool:
        return any("hazard" in check.outcomes(name) for name, check in self.file.check.items())

    def library(self, own_tables: Mapping[str, bytes] | None = None) -> Library:
        """A GM's file may have dropped any part, so it gets no keys that depend on one."""
        library = read_library(self.name, own_tables)
        if self.key in RULE_SETS or (self.name in RULE_SETS and self.data == source(self.name)):
            return library
        return replace(library, settings=replace(library.settings, party={}, threat=()))


def choose_rules(typed: str) -> ChosenRules:
    if (name := plain_key(typed)) in RULE_SETS:
        return ChosenRules(name, name, source(name), shipped(name))
    path = Path(typed)
    if path.suffix.casefold() != ".toml":
        fix = f'use {listing(RULE_SETS, "or")}, or a file such as "ours.toml"'
        raise InputError(unknown("rules", typed, RULE_SETS, fix))
    problems, data = Problems(), path.read_bytes()
    file = read_toml(typed, data, RulesFile, problems)
    problems.raise_errors()
    assert file
    return ChosenRules(f"rules/{slug(path.stem)}.toml", slug(file.name), data, file)
