import pytest
from jinja2 import Environment
from markupsafe import Markup

from hexkit.render.template_engine import OwnEnvironment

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
