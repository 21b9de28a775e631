"""The state of play while the logs are replayed. Every event passes through `emit`."""

from collections.abc import Callable

from msgspec.structs import replace

from hexkit.campaign.hex_names import home_map
from hexkit.campaign.model import Campaign, NamedChange
from hexkit.campaign.places import Landmark
from hexkit.core.hexes import MAIN, Hex
from hexkit.core.names import fold
from hexkit.core.problems import InputError, Problems, Where
from hexkit.core.rolls import Rolls
from hexkit.knowledge import Knowledge, Observation, Text
from hexkit.play.log import Action
from hexkit.play.lookups import Lookups
from hexkit.play.marks import LogMark
from hexkit.play.roster import MovingGroup, Roster
from hexkit.play.timeline import Timeline
from hexkit.rules.figures import HexFigures
from hexkit.rules.rule_set import RuleSet
from hexkit.world import Event, FormerCell, Happening, World
from hexkit.world.learning import Learner
from hexkit.world.words import Effort, Word

BeforeWord = Callable[["PlayState", Action], None]


class Nowhere(InputError):
    """A word needs the party's hex, and it has none. Only the first such word is reported."""


def session_rolls(campaign: Campaign, world: World) -> Rolls:
    """The root of all a session's pre-rolls."""
    rolls, party = Rolls(campaign.seed, world.session), world.party.name
    return rolls.of("party", fold(party)) if party else rolls


class PlayState:
    def __init__(
        self, rules: RuleSet, figures: HexFigures, words: dict[str, Word], problems: Problems
    ) -> None:
        self.rules, self.campaign, self.geography = rules, rules.campaign, rules.geography
        self.words, self.problems, self._figures = words, problems, figures
        self.lookups = Lookups(self.campaign, self.geography, problems)
        parties = self.campaign.parties
        introduction = Text.at(self.campaign.players, self.campaign.where)
        audiences = {party.audience: Knowledge(introduction) for party in parties.values()}
        shared = World(self.geography, audiences, next(iter(parties.values())))
        rules.begin(shared)
        for name, party in parties.items():
            shared.parties[name] = replace(shared, party=party, weather=dict(shared.weather))
        self._rosters = {name: Roster(party, rules, problems) for name, party in parties.items()}
        self.world, self.roster = shared.parties[shared.party.name], self._rosters[shared.party.name]
        self._timeline = Timeline(rules, problems) if len(parties) > 1 else None
        self._left: dict[str, set[Observation]] = {}  # what each party could tell as its session ended
        self.happenings: list[Happening] = []  # this session's
        self.marks: dict[int, LogMark] = {}  # this session's, by line
        self.changes: list[NamedChange] = []  # those that are happening, the outermost first
        self.happen_line: Where | None = None  # where a session's log set them off
        self.line = self.campaign.where
        self.before_word: BeforeWord | None = None
        # After a step or a start that could not be read, the next step is not judged.
        self.hex_in_doubt = shared.party.bad_start
        self._in_doubt = {name: party.bad_start for name, party in parties.items()}

    @property
    def here(self) -> Hex:
        if self.roster.group.at is None:
            raise Nowhere(
                'the party is nowhere yet (add start = "0000" under [party], or begin with goto 0000)'
            )
        return self.roster.group.at

    @property
    def is_placed(self) -> bool:
        return self.roster.group.at is not None

    @property
    def effort(self) -> Effort:
        return self.roster.group.effort

    @property
    def speed(self) -> int:
        return self.roster.speed(self.roster.group)

    @property
    def home(self) -> str:
        """The map on which a bare hex number lies."""
        if self.changes:
            return home_map(self.changes[-1].where.file)
        return self.roster.group.at.map if self.roster.group.at else MAIN

    def hex(self, typed: str) -> Hex:
        return self.geography.hex_named(typed, self.home)

    def landmark(self, typed: str) -> Landmark:
        return self.lookups.landmark(typed, self.home, self.roster.group.at)

    def warn(self, message: str) -> None:
        self.problems.warn(self.line, message)

    def ignore(self, word: str, cause: str) -> None:
        self.warn(f'"{word}" changes nothing: {cause} (remove it, or move it to where it happened)')

    def learner(self, group: MovingGroup | None = None) -> Learner:
        group, world = group or self.roster.group, self.world
        when = world.own_session, world.session, world.day
        return Learner(world.knowledge, self.geography, self.rules.sight, *when, group.astray)

    def turn_to(self, party: str) -> None:
        self._in_doubt[self.world.party.name] = self.hex_in_doubt
        self.world, self.roster = self.world.parties[party], self._rosters[party]
        self.hex_in_doubt = self._in_doubt[party]

    def pause(self) -> None:
        """The party's session has ended, and it witnesses nothing of the others'."""
        self.settle_party()
        if self._timeline:
            placed = ((group.at, self.learner(group)) for group in self.roster.groups if group.at)
            self._left[self.world.party.name] = {each for at, one in placed for each in one.inside(at)}

    def resume(self) -> None:
        """The party sees what others have changed where it stands."""
        for group in self.roster.groups:
            if self._timeline and group.at:
                learner, left = self.learner(group), self._left[self.world.party.name]
                if news := [each for each in learner.inside(group.at) if not (each in left or each.is_known)]:
                    learner.learn(news, group.at)
                self._timeline.check(self.world, self.line, group.at)

    def perform(self, action: Action) -> None:
        """Reports a word that cannot apply, and goes on."""
        self.line = action.where
        if self.before_word:
            self.before_word(self, action)
        try:
            self.words[action.word].effect(self, *action.arguments)
        except Nowhere as error:
            if not self.hex_in_doubt:
                self.problems.error(action.where, str(error))
            self.hex_in_doubt = True
        except InputError as error:
            self.report(error)

    def report(self, error: InputError) -> None:
        when = ""
        if self.changes and self.happen_line:
            when = f'when "{self.changes[0].name}" happens at {self.problems.place(self.happen_line)}, '
        self.problems.error(self.line, f"{when}{error}")

    def emit(self, event: Event) -> None:
        world, hexes = self.world, event.hexes
        for hex in hexes:
            self._keep_former(hex)
        present = [(group.at, self.learner(group)) for group in self.roster.groups if group.at in hexes]
        before = [set(learner.inside(hex)) for hex, learner in present if hex]
        event.apply(world)
        # A witness learns only what the event made different, so a secret change leaves no trace.
        for (at, learner), unchanged in zip(present, before, strict=True):
            assert at
            learner.learn([each for each in learner.inside(at) if each not in unchanged], at)
            event.show(learner, at)
        event.teach(self.learner())
        cause = self.changes[0].name if self.changes else ""
        self.happenings.append(Happening(event, world.session, world.day, cause, world.party.name))
        if self._timeline:
            line = self.happen_line if self.changes and self.happen_line else self.line
            self._timeline.check(world, line, self.roster.group.at, hexes)
            self._timeline.record(event, world, line)

    def _keep_former(self, hex: Hex) -> None:
        former = self.world.former.setdefault(hex, [])
        if not former or former[-1].until != self.world.session:
            cell = self.geography.cells[hex]
            badge = self._figures.badge(cell, self.world)
            former.append(FormerCell(self.world.session, cell, badge.text, badge.danger))

    def settle_party(self) -> None:
        """Puts the party in the World as it now stands."""
        world, roster = self.world, self.roster
        world.groups, world.members, world.mounts = roster.standing(), roster.members, roster.mounts
        world.supplies = dict(roster.supplies)
        world.move, world.pace = self.speed, self.effort.pace
