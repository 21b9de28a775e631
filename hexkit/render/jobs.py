"""What rendering hands to publishing: pure functions with their arguments, not yet called."""

from collections.abc import Callable
from typing import Literal, get_args

from msgspec import Struct

Part = Literal["data", "maps", "site", "pdf"]
PARTS: tuple[Part, ...] = get_args(Part)


class Job(Struct, frozen=True, eq=False):
    """`make(*args, *results of needs)` gives bytes.

    `make` is a module-level function that depends on nothing but its arguments and hexkit's own files,
    and `args` are values that msgspec can encode. Publishing fingerprints both, with the *results* of
    `needs`, and calls `make` only when it holds no result for that fingerprint. So a job should be given
    no more than it shows. `heavy` jobs, such as all that load WeasyPrint, run in worker processes.
    A `long` one runs in a worker if there is one with nothing to do, or one for every core.
    """

    make: Callable[..., bytes]
    args: tuple[object, ...] = ()
    needs: tuple["Job", ...] = ()
    heavy: bool = False
    long: bool = False

    def run(self) -> bytes:
        """The result, with no cache and no workers."""
        return self.make(*self.args, *(need.run() for need in self.needs))


class Output(Struct, frozen=True):
    path: str  # under the kit, with forward slashes: gm/maps/main.svg
    part: Part
    job: Job


class PangoMissing(Exception):
    """WeasyPrint cannot load its system libraries. All but the PDFs can still be made."""


def as_is(data: bytes) -> bytes:
    """The `make` of a file that is only copied."""
    return data
