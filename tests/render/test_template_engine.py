import pytest
from jinja2 import Environment
from markupsafe import Markup

from hexkit.campaign.folder import read_folder
from hexkit.play.game import open_game
from hexkit.render.kit import gm_outputs, players_outputs
from hexkit.render.template_engine import OwnEnvironment
from tests.support import EXAMPLES, read_files, write_files

TEMPLATE = """
{% macro boxed(text) %}<b title="{{ text }}">{{ caller() }}</b>{% endmacro %}
{% macro twice(text) %}{{ text }}{{ text ~ "<" }}{% endmacro %}
{% set held %}<i>{{ value }}</i>{% endset %}
{% block body %}{% for each in [value] %}{{ loop.cycle(each) }}{{ str(each) }}{% endfor %}{% endblock %}
{% call boxed(value) %}{{ twice(value) }}{{ twice(held) }}{% endcall %}{{ value | e | e }}
"""


@pytest.mark.parametrize("value", ["plain", "", *"&<>'\"", "a\n<b>", Markup("<br>"), 3, None, ["<"]])
def test_it_writes_just_what_jinja_does(value):
    ours, theirs = (
        kind(autoescape=True).from_string(TEMPLATE).render(value=value, str=str)
        for kind in (OwnEnvironment, Environment)
    )
    assert ours == theirs


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_hexkits_templates_give_the_same_in_the_sandbox(example, tmp_path):
    def pages(files):
        game = open_game(read_folder(write_files(tmp_path, files)))
        outputs = [*gm_outputs(game, ["site"]), *players_outputs(game)]
        return {each.path: each.job.run() for each in outputs if each.path.endswith(".html")}

    usual = pages(read_files(example))
    assert "gm/booklet.html" in usual
    assert pages({"templates/booklet/unused.html": ""}) == usual
