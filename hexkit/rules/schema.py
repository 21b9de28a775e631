"""The shape of a rules file. Each part has its own keys."""

from typing import Annotated

from msgspec import Meta, field

from hexkit.campaign.schema import FORMAT, Entry, Format
from hexkit.campaign.schema.files import SheetsEntry
from hexkit.campaign.schema.key import MapMiles
from hexkit.rules.context import Text
from hexkit.rules.parts.cards import CardsEntry
from hexkit.rules.parts.checks import CheckEntry
from hexkit.rules.parts.day import DayEntry
from hexkit.rules.parts.search import SearchEntry
from hexkit.rules.parts.sight import SightEntry
from hexkit.rules.parts.stamina import StaminaEntry
from hexkit.rules.parts.threat import ThreatEntry
from hexkit.rules.parts.travel import TravelEntry
from hexkit.rules.parts.weather import WeatherRules


class HouseEntry(Entry, frozen=True, kw_only=True):
    """A house rule that is a choice between named values."""

    key: str
    choices: dict[str, bool | int | float | str]


class RulingEntry(Entry, frozen=True, kw_only=True):
    """How the booklet settles something that the procedure leaves open."""

    question: str
    answer: Text
    house: Annotated[list[str], Meta(description="The house rules that change it.")] = []
    changed: Annotated[str, Meta(description="The answer once one does. {keys} lists those.")] = ""


class PagesEntry(Entry, frozen=True, kw_only=True):
    """The booklet's pages."""

    procedure: Text = ""
    screen: Text = ""
    screen_charts: Annotated[list[str] | None, Meta(description="The charts above the screen's text.")] = None
    charts: Annotated[list[str] | None, Meta(description="Those on the Charts page; else the rest.")] = None


class RulesFile(Entry, frozen=True, kw_only=True):
    """A rule set: the parts that it picks, their figures, and its procedure's text and rulings."""

    format: Format = FORMAT
    name: Annotated[str, Meta(description="For kit.json and templates/rules/NAME/; else the file's.")] = ""
    title: str = ""
    summary: str = ""
    credit: Annotated[Text, Meta(description="Whose work the procedure is. It is printed under it.")] = ""
    miles: Annotated[MapMiles, Meta(description="Across a land hex, unless the map says.")] = 6
    sea_miles: Annotated[MapMiles | None, Meta(description="Across a sea hex, if that differs.")] = None
    classes: Annotated[dict[str, list[str]], Meta(description="Class = its terrain, easiest first.")] = {}
    day: DayEntry = field(default_factory=DayEntry)
    travel: TravelEntry | None = None
    sight: SightEntry | None = None
    check: dict[str, CheckEntry] = {}
    threat: ThreatEntry | None = None
    search: SearchEntry | None = None
    stamina: StaminaEntry | None = None
    weather: WeatherRules = field(default_factory=WeatherRules)
    cards: CardsEntry = field(default_factory=CardsEntry)
    figures: Annotated[
        dict[str, dict[str, int | str]],
        Meta(description="Label = a figure by terrain, which is only printed."),
    ] = {}
    sheets: SheetsEntry = field(default_factory=SheetsEntry)
    house: Annotated[
        dict[str, str | HouseEntry],
        Meta(description="A key of a campaign's [house] = the key here that it sets."),
    ] = {}
    pages: PagesEntry = field(default_factory=PagesEntry)
    ruling: list[RulingEntry] = []
