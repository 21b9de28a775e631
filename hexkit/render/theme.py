"""The bundled templates and styles, with a campaign's own in place of those of the same name."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from hexkit.core.bundled import TEMPLATES
from hexkit.core.decoding import decode
from hexkit.core.problems import InvalidInput, Problem

if TYPE_CHECKING:
    from jinja2 import Environment

# What Windows forbids in a file's name, and the bytes of a name that is not Unicode.
_UNPORTABLE = r'[<>:"|?*\\\0-\x1f\ud800-\udfff]'


def is_portable(path: str) -> bool:
    return not re.search(_UNPORTABLE, path)


class Theme(Struct, frozen=True):
    """`files` are the campaign's templates/, by path."""

    files: tuple[tuple[str, bytes], ...] = ()

    @classmethod
    def of(cls, templates: Mapping[str, bytes]) -> "Theme":
        return cls(tuple(sorted(templates.items())))

    def read(self, name: str) -> bytes:
        own = dict(self.files)
        return own[name] if name in own else (TEMPLATES / name).read_bytes()

    def text(self, name: str) -> str:
        own = dict(self.files)
        return decode(own[name]) if name in own else (TEMPLATES / name).read_text(encoding="utf-8")

    def render(self, name: str, /, **context: object) -> str:
        with self._blaming():
            return _environment(self).get_template(name).render(context)

    def compile(self) -> None:
        """Raises if any of the campaign's own templates is not valid Jinja."""
        with self._blaming():
            for name, _ in self.files:
                if name.endswith(".html"):
                    _environment(self).get_template(name)

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except InvalidInput:  # from a template that this one had rendered
            raise
        except Exception as error:
            if problem := self._blame(error):
                raise InvalidInput([problem]) from error
            raise

    def _blame(self, error: Exception) -> Problem | None:
        """The line of the campaign's own template that led to the error, if one did."""
        import traceback

        own = {f"templates/{name}" for name, _ in self.files if name.endswith(".html")}
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in own]
        if not own:
            return None
        file, line = (frames[-1].filename, frames[-1].lineno or 0) if frames else ("templates", 0)
        return Problem(file, line, "error", f"{error} (mend the template, or delete it to use hexkit's own)")


def _for_any_rules(name: str) -> str | None:
    """rules/NAME/screen.html is rules/screen.html, unless the campaign has one for that rule set."""
    match = re.fullmatch(r"((?:hexkit/)?rules)/[\w-]+/(procedure|charts|sheets|screen)\.html", name)
    return match and f'{{% include "{match[1]}/{match[2]}.html" %}}'


@lru_cache(maxsize=4)
def _environment(theme: Theme) -> "Environment":
    from jinja2 import FileSystemLoader, FunctionLoader, StrictUndefined
    from jinja2.loaders import ChoiceLoader, PrefixLoader
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    from hexkit.render.template_cache import TemplateCache
    from hexkit.render.template_engine import OwnEnvironment

    own = {
        name: (theme.text(name), f"templates/{name}", None)
        for name, _ in theme.files
        if name.endswith(".html")
    }
    bundled = FileSystemLoader(TEMPLATES)
    options: dict[str, Any] = {
        "autoescape": True,
        "auto_reload": False,
        "cache_size": -1,  # a plain dict
        "optimized": False,  # folding constants takes longer than it saves
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    # Campaigns get shared, so their templates run in the sandbox. It costs time that ours need not pay.
    environment = (ImmutableSandboxedEnvironment if own else OwnEnvironment)(
        loader=ChoiceLoader(
            [
                FunctionLoader(own.get),
                bundled,
                PrefixLoader({"hexkit": bundled}),
                FunctionLoader(_for_any_rules),
            ]
        ),
        bytecode_cache=None if own else TemplateCache((OwnEnvironment, options)),
        **options,
    )
    # Jinja's own is a ChainMap, which is slow to copy for each page and each import.
    environment.make_globals = lambda d: {**environment.globals, **(d or {})}  # type: ignore[method-assign]
    return environment
