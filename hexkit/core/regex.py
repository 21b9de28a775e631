"""Regular expressions that are compiled on first use, as a run needs few of those that it imports."""

import re
from typing import Any, AnyStr, cast


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Call its own methods. The functions of `re` do not take it."""
    return cast("re.Pattern[AnyStr]", _Deferred(pattern, flags))


class _Deferred:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        vars(self)[name] = value = getattr(re.compile(self.pattern, self._flags), name)
        return value
