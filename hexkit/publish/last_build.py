"""What the last build left in a kit and said about it: enough to see that another has nothing to do."""

from msgspec import Struct

from hexkit.render.jobs import Part

PRIVATE = ".hexkit"
LAST_BUILD = f"{PRIVATE}/ledger"


class Written(Struct, frozen=True, array_like=True):
    part: Part
    digest: str


class Edition(Struct, frozen=True):
    """What a kit is built from, and what the GM is told of it."""

    sources: str = ""  # a digest of hexkit, the options and the campaign's files
    pictures: dict[str, str] = {}  # digests, by path under the campaign
    warnings: tuple[str, ...] = ()
    recap: tuple[str, ...] = ()


class LastBuild(Struct, frozen=True):
    edition: Edition = Edition()
    parts: tuple[Part, ...] = ()  # those that are whole, and of this edition
    files: dict[str, Written] = {}
    file_lists: dict[str, str] = {}  # digests
    outdated: tuple[str, ...] = ()  # the GM's files that are left from another edition

    @property
    def current(self) -> set[str]:
        return self.files.keys() - set(self.outdated)


class Published(Struct, frozen=True):
    """The record after a build, and what that build did."""

    build: LastBuild
    written: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()  # those of the removed that are the players', but were not rebuilt
    news: dict[str, list[str]] = {}  # by players' folder, how it differs from before
    set_aside: dict[str, str] = {}  # where each file that had been edited is now
    lacks_pango: bool = False
