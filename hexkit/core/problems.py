"""Errors and warnings with their file and line, gathered so that one run reports them all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

Keys = tuple[str | int, ...]

_MOST_COMPARISONS = 30_000  # in one run, to find what misspelt names meant


class InputError(Exception):
    """Something that the user can put right. The message gives the cause and the fix."""


class Where(Struct, frozen=True):
    """A place in a file.

    In a TOML file `keys` lead to a value, and `line` counts from 1 within that value's text.
    With no keys, `line` is the file's own; 0 means the file as a whole.
    """

    file: str
    keys: Keys = ()
    line: int = 0

    def at(self, *keys: str | int) -> "Where":
        return Where(self.file, self.keys + keys)

    def on_line(self, line: int) -> "Where":
        return Where(self.file, self.keys, line)


class Problem(Struct, frozen=True, order=True):
    file: str
    line: int
    severity: Literal["error", "warning"]
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.severity}: {self.message}"


class InvalidInput(InputError):
    """Input with at least one error. It carries the warnings too."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(file: str, line: int, message: str) -> InvalidInput:
    """For an error after which nothing more can be checked."""
    return InvalidInput([Problem(file, line, "error", message)])


class Problems:
    """Gathers problems. A TOML file's lines are looked up only once it has one."""

    def __init__(self) -> None:
        self._found: set[Problem] = set()
        self._line_finders: dict[str, Callable[[Where], int]] = {}
        self._comparisons = 0

    def copy(self) -> "Problems":
        other = Problems()
        other._found, other._line_finders = set(self._found), dict(self._line_finders)
        return other

    def find_lines_with(self, file: str, finder: Callable[[Where], int]) -> None:
        self._line_finders[file] = finder

    def error(self, where: Where, message: str) -> None:
        self._found.add(Problem(where.file, self._line(where), "error", message))

    def warn(self, where: Where, message: str) -> None:
        self._found.add(Problem(where.file, self._line(where), "warning", message))

    def defined_twice(self, what: str, where: Where, first: Where, fix: str) -> None:
        self.error(where, f"{what} is defined twice, first at {self.place(first)} ({fix})")

    @contextmanager
    def reporting(self, where: Where) -> Iterator[None]:
        """An InputError ends the block, and is reported at that place."""
        try:
            yield
        except InputError as error:
            self.error(where, str(error))

    def place(self, where: Where) -> str:
        """`file:line`, for a message that points at a second place."""
        return f"{where.file}:{self._line(where)}"

    def worth_suggesting(self, names: Iterable[str]) -> list[str]:
        """The names; or none once a run has compared many, as each unknown name is held to all of them."""
        choices = list(names) if self._comparisons < _MOST_COMPARISONS else []
        self._comparisons += len(choices)
        return choices

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self._found)

    def all(self) -> tuple[Problem, ...]:
        return tuple(sorted(self._found))

    def raise_errors(self) -> None:
        if self.failed:
            raise InvalidInput(self.all())

    def _line(self, where: Where) -> int:
        return self._line_finders[where.file](where) if where.keys else where.line
