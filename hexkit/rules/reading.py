"""Finds a campaign's rule set, among hexkit's or its own files, and reads it."""

from collections.abc import Mapping
from functools import cache
from pathlib import PurePosixPath

from msgspec.structs import replace

from hexkit.campaign.folder import rules_path
from hexkit.campaign.geography import Geography
from hexkit.campaign.model import Campaign
from hexkit.campaign.spellings import plain_key
from hexkit.campaign.toml.files import read_toml
from hexkit.core.names import listing, slug, unknown
from hexkit.core.problems import InvalidInput, Problems, Where
from hexkit.rules.context import Context
from hexkit.rules.house import house_values, with_house
from hexkit.rules.registry import RULE_SETS, source
from hexkit.rules.rule_set import RuleSet
from hexkit.rules.schema import RulesFile
from hexkit.rules.unused import warn_of_missing_tables, warn_of_near_names, warn_of_unused_keys

_OTHER_NAMES = {"b/x": "bx", "ose": "bx", "dnd5e": "5e", "troika!": "troika"}
_CHARTS = (
    "travel",
    "search",
    "spot",
    "threat",
    "weather",
    "weathers",
    "terrain",
    "paces",
    "distance",
    "reaction",
    "sight",
)


@cache
def shipped(name: str) -> RulesFile:
    file = read_toml(name, source(name), RulesFile, Problems())
    assert file
    return file


def read_rules(
    campaign: Campaign, geography: Geography, files: Mapping[str, bytes], problems: Problems
) -> RuleSet:
    """Raises InvalidInput where there is no rule set to check the rest against."""
    name, where = plain_key(campaign.rules), campaign.where.at("rules")
    name, path = _OTHER_NAMES.get(name, name), rules_path(campaign.rules)
    file = None
    if name in RULE_SETS:
        path = f"hexkit rules {name}"
        file = read_toml(path, source(name), RulesFile, problems)
    elif path in files:
        file = read_toml(path, files[path], RulesFile, problems)
    elif path:
        fix = f'start one with "hexkit rules bx > {path}"'
        problems.error(where, f'there is no rules file "{campaign.rules}" in the campaign\'s folder ({fix})')
    elif name or not problems.failed:
        fix = f'use {listing(RULE_SETS, "or")}, or a file such as "rules/ours.toml"'
        problems.error(where, unknown("rules", campaign.rules, RULE_SETS, fix))
    if file is None:
        raise InvalidInput(problems.all())
    stem = PurePosixPath(path).stem
    file = replace(file, name=slug(file.name or stem), title=file.title or file.name or stem)
    usual = house_values(file)
    for key in file.house.keys() - usual.keys():
        fix = 'write it like my_rule = "day.travel_hours", with a key that is in this file'
        problems.error(Where(path, ("house", key)), f"the house rule {key} has no key to set ({fix})")
    file, places = with_house(file, campaign.house, campaign.where.at("house"), problems)
    context = Context(replace(campaign, rules=file.name), geography, problems, Where(path), places)
    rules = RuleSet(file, {key for key, value in house_values(file).items() if value != usual[key]}, context)
    _check_chart_names(rules)
    warn_of_unused_keys(rules)
    warn_of_near_names(rules)
    warn_of_missing_tables(rules)
    return rules


def _check_chart_names(rules: RuleSet) -> None:
    known = (*_CHARTS, *rules.file.check)
    for key in "charts", "screen_charts":
        for name in (each for each in getattr(rules.file.pages, key) or () if each not in known):
            rules.context.error(("pages", key), unknown("chart", name, known))
