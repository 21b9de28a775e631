"""Keeps a library from loading the parts of itself that hexkit seldom or never calls."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType


@contextmanager
def putting_off(*modules: str) -> Iterator[None]:
    """Whatever takes a function from one of these meanwhile gets one that imports the module when called."""
    names = [name for name in modules if name not in sys.modules]
    sys.modules.update({name: _ImportedWhenCalled(name) for name in names})
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]


class _ImportedWhenCalled(ModuleType):
    def __getattr__(self, name: str) -> Callable[..., object]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *values, **options: getattr(import_module(self.__name__), name)(*values, **options)
