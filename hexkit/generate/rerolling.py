"""Rerolls one generated place, and mends the generated text that leads to it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hexkit.campaign.folder import is_toml
from hexkit.campaign.places import Cell, Landmark
from hexkit.campaign.toml.nested import texts_in
from hexkit.core.hexes import MAIN, parse_hex
from hexkit.core.names import fold, listing, unknown
from hexkit.core.problems import InputError
from hexkit.core.rolls import Rolls
from hexkit.generate.record import PROSE, outline
from hexkit.generate.surroundings import Surroundings
from hexkit.generate.writing import wrapped

_BY_HAND = "delete its entry and stock the hex, if you want it gone"


def reroll(campaign: Path, typed: str, seed: str = "") -> str:
    """`typed` is a hex or a landmark's name. Says what it did."""
    here = Surroundings(campaign)
    rolls = Rolls(here.game.campaign.seed, "again", seed, here.record.texts)
    if parse_hex(typed):
        cell = here.land.cells[here.land.hex_named(typed)]
        found = list(cell.landmarks)
        if not found:
            return _reroll_line(here, cell, rolls)
    elif not (found := here.land.landmarks_named(typed, MAIN)):
        raise InputError(
            unknown("place", typed, (each.name for each in here.land.landmarks()), "give its hex")
        )
    made = [each for each in found if _as_generated(here, each)]
    if len(made) > 1:
        raise InputError(f"{typed} has {listing(each.name for each in made)} (give the name of one)")
    if not made:
        raise InputError(f'"{found[0].name}" has been written or edited by hand, so it stays ({_BY_HAND})')
    return _reroll_place(here, made[0], rolls)


def _as_generated(here: Surroundings, landmark: Landmark) -> dict[str, str] | None:
    """Its kind and kept facts, if it is just as it was generated."""
    entry = {key: each for key, each in here.as_written(landmark).items() if key != "link_names"}
    made = here.record.places.get(outline(entry))
    return dict(made) if made and _is_unedited(here, entry, *entry.get("rooms", ())) else None


def _is_unedited(here: Surroundings, *entries: Mapping[str, Any]) -> bool:
    return all(here.record.has(each[key]) for each in entries for key in PROSE if each.get(key))


def _reroll_line(here: Surroundings, cell: Cell, rolls: Rolls) -> str:
    if not cell.gm.strip():
        raise InputError(f"{cell.hex} has nothing generated in it (stock it, without --again)")
    if not (written := here.as_written(cell).get("gm")) or not here.record.has(written):
        raise InputError(f"{cell.hex} has been written or edited by hand, so it stays ({_BY_HAND})")
    if any(cell.hex in knowledge.visited for knowledge in here.game.world.audiences.values()):
        raise InputError(f"the players have been to {cell.hex}, so it stays (change it by hand)")
    site = here.site(cell.hex, "afloat" if cell.terrain.water else "detail")
    text = here.line_for(site, here.gazetteer(rolls))
    here.files.editor(cell.where.file).set((*cell.where.keys, "gm"), wrapped(text))
    here.record.add([], text)
    here.save()
    return f"Rerolled {cell.hex}."


def _reroll_place(here: Surroundings, old: Landmark, rolls: Rolls) -> str:
    kept = _as_generated(here, old) or {}
    kind, people = kept.pop("kind"), list(filter(None, kept.pop("people", "").split("|")))
    _require_unknown(here, old, people)
    gazetteer = here.gazetteer(rolls, without=old)
    size = [old.icon, *(["port"] if here.land.across_ports(old.hex) else [])] if kind == "settlement" else []
    place = gazetteer.draft(here.site(old.hex, kind, *size), kept).finish()
    place = replace(place, keys=here.keys_of(place, gazetteer))
    editor, entry = here.files.editor(old.where.file), {"name": place.name, **place.keys}
    link_names = list(old.link_names)
    for subject in (each for name in people for each in here.land.subjects.named(name, ["person"])):
        written = (
            here.files.editor(subject.where.file).get(subject.where.keys)
            if is_toml(subject.where.file)
            else {}
        )
        if set(written) != {"at", *PROSE} or not _is_unedited(here, written):
            raise InputError(f'{subject.name}, of "{old.name}", has been edited, so it stays ({_BY_HAND})')
        here.files.editor(subject.where.file).remove(subject.where.keys)
    editor.update({("person", name): wrapped(keys) for name, keys in place.people.items()})
    if place.name != old.name:
        entry = _relinked(entry, old.name, place.name)
        link_names += [] if _relink(here, old, place.name) else [old.name]
    editor.set(old.where.keys, wrapped(entry | ({"link_names": link_names} if link_names else {})))
    here.record.add([place], [entry, place.people])
    here.save()
    note = " Your own links to the old name lead to it." if old.name in link_names else ""
    became = "is rerolled" if place.name == old.name else f"is now {place.name}"
    return f"{old.name} ({old.hex}) {became}.{note}"


def _require_unknown(here: Surroundings, old: Landmark, people: list[str]) -> None:
    ids = [each.id for name in people for each in here.land.subjects.named(name)]
    for known in here.game.world.audiences.values():
        has_seen = any(old.id in memory for memory in (known.sighted, known.rumoured, known.found))
        has_read = any(fold(old.name) in fold(text.markdown) for text, _ in known.texts())
        if has_seen or has_read or any(id in known.subjects for id in ids):
            raise InputError(f'the players know of "{old.name}", so it stays (change it by hand)')
    if any(fold(old.name) in fold(session.log) for session in here.game.campaign.sessions):
        raise InputError(f'a session\'s log names "{old.name}", so it stays (change it by hand)')


def _relink(here: Surroundings, old: Landmark, name: str) -> bool:
    """Mends generated text alone. Gives whether that was all that named the old place."""
    was_all = True
    for file in here.mentions(old.name):
        if not is_toml(file):
            was_all = False
            continue
        for change, keys in here.files.editor(file).get(("change",), {}).items():
            if any(fold(old.name) in fold(each) for each in keys.get("landmark", ())):
                raise InputError(
                    f'the change "{change}" alters "{old.name}", so it stays (change it by hand)'
                )
        mended = {}
        for path, text in texts_in(here.files.editor(file).get((), {})).items():
            is_inside = file == old.where.file and path[: len(old.where.keys)] == old.where.keys
            if not is_inside and fold(old.name) in fold(text):
                lines = text.splitlines() if path[0] == "tables" else [text]
                new = [_relinked(each, old.name, name) if here.record.has(each) else each for each in lines]
                was_all &= all(here.record.has(each) or fold(old.name) not in fold(each) for each in lines)
                if new != lines:
                    mended[path] = "".join(f"{each}\n" for each in new) if path[0] == "tables" else new[0]
                    here.record.add([], [each for each in new if each not in lines])
        here.files.editor(file).update(mended)
    here.record.facts = _relinked(here.record.facts, old.name, name)
    return was_all


def _relinked(value: Any, old: str, new: str) -> Any:
    if isinstance(value, Mapping):
        return {key: _relinked(each, old, new) for key, each in value.items()}
    if isinstance(value, list):
        return [_relinked(each, old, new) for each in value]
    return value.replace(f"[[{old}]]", f"[[{new}]]") if isinstance(value, str) else value
