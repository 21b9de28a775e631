"""Opens a campaign: loads its files, and plays its logs under its rules."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.folder import Folder
from hexkit.campaign.geography import Geography
from hexkit.campaign.model import Campaign
from hexkit.campaign.parties import party_named
from hexkit.campaign.reading.campaign import load_campaign
from hexkit.campaign.reading.texts import check_open_links
from hexkit.core.look import Style
from hexkit.core.problems import Problem, Problems
from hexkit.core.rolls import Rolls
from hexkit.play.note_checker import NoteChecker
from hexkit.play.replay import replay
from hexkit.play.state import BeforeWord, session_rolls
from hexkit.rules.figures import HexFigures
from hexkit.rules.reading import read_rules
from hexkit.rules.rule_set import RuleSet
from hexkit.world import World

if TYPE_CHECKING:
    from hexkit.play.sitting import Sitting


class Game(Struct, frozen=True):
    campaign: Campaign
    rules: RuleSet
    world: World
    problems: Problems
    figures: HexFigures

    @property
    def geography(self) -> Geography:
        return self.world.geography

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return self.problems.all()

    @property
    def rolls(self) -> Rolls:
        return session_rolls(self.campaign, self.world)

    def of_party(self, name: str) -> "Game":
        return replace(self, world=self.world.parties[name])

    def for_party(self, typed: str | None) -> "Game":
        """By its name as the GM has typed it, if at all."""
        return self.of_party(party_named(self.campaign.parties, typed).name) if typed else self

    def of_audience(self, audience: str) -> "Game":
        """As it is for the one of its parties that played last."""
        return self.of_party(self.world.last_party(self.world.parties_of(audience)))


def open_game(
    folder: Folder, session: int | None = None, style: Style | None = None, party: str | None = None
) -> Game:
    """Raises InvalidInput, with every problem, if there is an error.

    `party` is by default the last that played.
    """
    problems = Problems()
    campaign, geography = load_campaign(folder, problems)
    game = played(folder, replace(campaign, style=style or campaign.style), geography, problems, session)
    return game.for_party(party)


def played(
    folder: Folder,
    campaign: Campaign,
    geography: Geography,
    problems: Problems,
    session: int | None = None,
    sitting: "Sitting | None" = None,
    before_word: BeforeWord | None = None,
) -> Game:
    """Plays what has been loaded, and changes its Geography."""
    rules = read_rules(campaign, geography, folder.files, problems)
    campaign = rules.campaign
    figures = HexFigures(rules)
    notes = NoteChecker(campaign, geography, problems)
    world = replay(rules, figures, session, problems, sitting, before_word)
    notes.check(world)
    if len(world.played) == sum(each.played for each in campaign.sessions):
        check_open_links(campaign, geography, problems)
    problems.raise_errors()
    return Game(campaign, rules, world, problems, figures)
