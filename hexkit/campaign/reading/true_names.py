"""Warns where text that the players see holds a name that an alias is there to hide."""

from collections import defaultdict
from collections.abc import Iterable

from hexkit.campaign.links import Directory
from hexkit.campaign.places import Landmark
from hexkit.campaign.subjects import Subject
from hexkit.core.markdown.links import Link, rewrite
from hexkit.core.names import fold, words_in
from hexkit.core.problems import Problems, Where

A_TALE = "a tale"  # what the players read for the name of a piece of lore that has no alias
Named = Landmark | Subject


class TrueNames:
    def __init__(self, named: Iterable[Named], directory: Directory, problems: Problems) -> None:
        self._directory, self._problems = directory, problems
        # Names are compared as runs of words, so that emphasis, hyphens and line ends do not hide one.
        self._hidden: dict[tuple[str, ...], Named] = {}
        self._lengths: dict[str, set[int]] = defaultdict(set)  # by first word
        self._has_lore = False
        for each in named:
            if isinstance(each, Subject) and each.kind == "lore":
                self._has_lore = True  # its name is often in the very words of the tale
                continue
            words = _words(each.name) if each.alias else ()
            words = words[1:] if len(words) > 2 and words[0] == "the" else words
            if words and " ".join(words) not in " ".join(_words(each.alias)):
                self._hidden[words] = each
                self._lengths[words[0]].add(len(words))

    def __bool__(self) -> bool:
        return bool(self._hidden) or self._has_lore

    def check_markdown(self, text: str, where: Where) -> None:
        for each in self._named_in(rewrite(text, lambda link: self._as_read(link, where))):
            self._warn(each, where, f'write [[{each.name}]], which they read as "{each.alias}"')

    def check_plain(self, text: str, where: Where) -> None:
        for each in self._named_in(text):
            self._warn(each, where, f'write "{each.alias}"')

    def _as_read(self, link: Link, where: Where) -> str:
        """Its words, unless an alias will stand in for them."""
        if link.kind in ("picture", "path"):
            return link.label
        for each in self._directory.candidates(link.target, where):
            if isinstance(each, Named) and fold(link.label) in ("", fold(each.name)):
                if not each.public_name:
                    fix = f"write [[{each.name}|other words]], or give it an alias"
                    self._problems.warn(where, f'the players will read "{each.name}" as "{A_TALE}" ({fix})')
                if each.alias or not each.public_name:
                    return " 0 "
        return link.label or link.target

    def _named_in(self, text: str) -> list[Named]:
        words = _words(text)
        runs = (
            words[at : at + size] for at, word in enumerate(words) for size in self._lengths.get(word, ())
        )
        return [self._hidden[run] for run in runs if run in self._hidden]

    def _warn(self, named: Named, where: Where, fix: str) -> None:
        self._problems.warn(where, f'the players will read the true name "{named.name}" here ({fix})')


def _words(text: str) -> tuple[str, ...]:
    return tuple(words_in(text))
