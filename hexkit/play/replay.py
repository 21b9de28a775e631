"""Plays a campaign's logs, and gives the World that they leave."""

import math
from itertools import takewhile
from typing import TYPE_CHECKING

from hexkit.campaign.model import Session
from hexkit.campaign.places import Landmark
from hexkit.core.problems import Problems
from hexkit.knowledge import Chapter, Flag, Text
from hexkit.play.log import parse_log
from hexkit.play.marks import marks_in
from hexkit.play.prepared_changes import check_prepared
from hexkit.play.state import BeforeWord, PlayState
from hexkit.play.words import days, named_changes, words_of
from hexkit.rules.figures import HexFigures
from hexkit.rules.rule_set import RuleSet
from hexkit.world import PlayedSession, World

if TYPE_CHECKING:
    from hexkit.play.sitting import Sitting


def replay(
    rules: RuleSet,
    figures: HexFigures,
    session: int | None,
    problems: Problems,
    sitting: "Sitting | None" = None,
    before_word: BeforeWord | None = None,
) -> World:
    """The World as `session` begins; by default, the one after the last that was played.

    It is that of the party that played last. With a `sitting`, the World is in the midst of that session.
    """
    ongoing = sitting.number if sitting else None
    played = [each for each in rules.campaign.sessions if each.played or each.number == ongoing]
    earlier = [each for each in played if each.number < (session or math.inf)]
    state = PlayState(rules, figures, words_of(rules), problems)
    state.before_word = before_word
    named_changes.read_logs(state)
    common = [each for each in state.geography.landmarks() if each.visibility == "known"]
    common.sort(key=lambda landmark: -landmark.since)
    untold = {audience: list(common) for audience in state.world.audiences}
    for name, party in rules.campaign.parties.items():
        _begin(state, name, 0, untold)
        if party.start:
            state.learner().visit(party.start)
        state.pause()
        state.world.knowledge.starts[name] = _flags(state.world)
    latest = dict.fromkeys(untold, 0)
    left_at: dict[str, Sitting] = {}  # by party, its last session if that ended part-way into a hex
    for each in earlier:
        _begin(state, each.party, each.number, untold)
        follower = sitting if each.number == ongoing else None
        if sitting and not follower:
            follower = sitting.if_part_way(each.number, each.log, state.words)
        before = left_at.pop(state.world.party.name, None)
        if follower and before:
            follower.take_up(before)
        _play(state, each, follower)
        if follower:
            left_at[state.world.party.name] = follower
        latest[state.world.party.audience] = each.number
    coming = session or (earlier[-1].number + 1 if earlier else 1)
    coming = coming if ongoing is None else ongoing
    for name, party in rules.campaign.parties.items():
        # What a named party has heard of does not move on while another audience plays.
        _begin(state, name, min(coming, latest[party.audience] + 1) if name else coming, untold)
        state.world.session = state.world.gm_sessions[party.audience, state.world.own_session] = coming
        rules.warn_after_replay(state.world, state.learner())
    state.turn_to(state.world.last_party(list(rules.campaign.parties)))
    if earlier == played:
        check_prepared(state)
    return state.world


def _begin(state: PlayState, party: str, session: int, untold: dict[str, list[Landmark]]) -> None:
    """What everybody knows becomes known, as it was keyed, with the session from which it is there."""
    state.turn_to(party)
    world, common = state.world, untold[state.world.party.audience]
    world.session = session
    world.own_session = len(world.knowledge.chapters) + 1 if party and session else session
    world.gm_sessions[world.party.audience, world.own_session] = session
    while common and common[-1].since <= max(1, session):
        learner = state.learner()
        learner.day, learner.astray = 0, None
        learner.find(common.pop(), hearsay=True)


def _play(state: PlayState, session: Session, sitting: "Sitting | None") -> None:
    world, roster, first_day = state.world, state.roster, state.world.day
    state.happenings, state.marks = [], marks_in(session.log)
    roster.begin(session)
    state.line = session.where.at("log")
    actions = list(parse_log(session.log, state.line, state.words, state.problems))
    opening = list(takewhile(lambda action: action.word == "day", actions))
    perform = sitting.perform if sitting else PlayState.perform
    for action in opening:
        perform(state, action)
    state.resume()
    for action in actions[len(opening) :]:
        perform(state, action)
    if sitting:
        sitting.finish(state)
    days.close_day(state)
    roster.end(session)
    state.pause()
    span, happenings = (first_day, world.day), tuple(state.happenings)
    walks, known_walks = (tuple(map(tuple, each)) for each in (roster.walks, roster.known_walks))
    world.played.append(PlayedSession(session, span, happenings, walks, world.groups))
    recap = Text.at(session.players, session.where)
    world.knowledge.chapters.append(
        Chapter(
            world.own_session,
            session.title,
            session.date,
            span,
            recap,
            known_walks,
            _flags(world),
            session.party,
        )
    )


def _flags(world: World) -> tuple[Flag, ...]:
    return tuple(Flag(group.last_known or group.at, bool(group.last_known)) for group in world.groups)
