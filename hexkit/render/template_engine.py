"""Jinja as it runs hexkit's own templates: with the same result, in two thirds of the time."""

import re
from collections.abc import Callable
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape

_needs_escaping = re.compile("[&<>'\"]").search


def as_html(value: object) -> str:
    """What `{{ }}` writes. It is only joined to the rest, so it need not be made Markup, which is slow."""
    if type(value) is Markup or (type(value) is str and not _needs_escaping(value)):
        return value
    return escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import as_html as escape")

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """A run of text is yielded in one piece, as each yield passes up through every block and include."""
        if frame.buffer or len(node.nodes) == 1:
            super().visit_Output(node, frame)
        else:
            self.buffer(buffered := frame.copy())
            super().visit_Output(node, buffered)
            self.writeline(f"yield concat({buffered.buffer})")


class _Context(Context):
    def call(
        self,
        function: Callable[..., Any],
        /,
        *args: Any,
        _loop_vars: Any = None,
        _block_vars: Any = None,
        **kwargs: Any,
    ) -> Any:
        """Nothing that these templates call asks for the context, so that is not looked into each time."""
        return function(*args, **kwargs)


class OwnEnvironment(Environment):
    code_generator_class = _Compiler
    context_class = _Context
