"""A log prints as it parses."""

import random

import pytest

from hexkit.core.problems import Problems, Where
from hexkit.play.log import UNREADABLE, Action, parse_log
from hexkit.play.words import WORDS
from tests.play.printing import print_log

TEXTS = ["Owl Barrow", "camp", "Bok's Rest", 'The "Inn"', "Pit #2", "0304", "a, b; c", "«Ça»", "it’s"]
TYPED = {
    "hex": ["0304", "sea:0102"],
    "die": ["d8"],
    "small": ["2"],
    "icon": ["castle", "camp"],
}


def parsed(log):
    problems = Problems()
    actions = parse_log(log, Where("log"), WORDS, problems)
    assert not problems.all()
    return actions


def test_every_words_example_prints_and_keeps_its_line():
    examples = [word.example for word in WORDS.values() if word.example]
    log = "\n".join(examples)
    assert [action.word for action in parsed(log)] == [name for name in WORDS if name != UNREADABLE]
    assert parsed(print_log(parsed(log), WORDS)) == parsed(log)


@pytest.mark.parametrize("seed", range(5))
def test_any_actions_parse_back_from_their_print(seed):
    rng, actions = random.Random(seed), []
    for number in range(300):
        word = rng.choice([word for word in WORDS.values() if word.example])
        slots = list(word.takes)
        while slots and slots[-1].endswith("?") and rng.random() < 0.5:
            slots.pop()
        arguments = tuple(rng.choice(TYPED.get(slot.rstrip("?+"), TEXTS)) for slot in slots)
        actions.append(Action(word.name, arguments, Where("log", (), 1 + number // 4)))
    again = parsed(print_log(actions, WORDS))
    assert [(each.word, each.arguments) for each in again] == [
        (each.word, each.arguments) for each in actions
    ]
