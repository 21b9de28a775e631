"""Which keys name a thing. A form offers the names, and a rename mends them."""

from collections.abc import Sequence

from hexkit.campaign.spellings import named_keys, plain_key

MEMBER = "members"
# The kinds that a value may name, by the key that it stands at or directly under.
_BY_VALUE = {
    "table": ("tables",),
    "hazards": ("tables",),
    "weather": ("strips",),
    "terrain": ("terrain",),
    "like": ("terrain",),
    "legend": ("terrain",),
    "at": ("landmark",),
    "faction": ("faction",),
    "party": ("parties",),
    "then": ("change",),
    "riders": (MEMBER,),
    "members": (MEMBER,),
}
# The kind that the keys of a table name, where that is not the table's own key.
_BY_KEY = {"stamina": MEMBER, "mounts": MEMBER, "start": "strips"}
# Most slots of a log's words are named for the kinds that they take, such as "landmark or lore".
_BY_SLOT = {
    "place": "landmark",
    "landmark or person": "landmark or person or faction",
    "member": MEMBER,
    "special": "specials",
}


def kinds_named_by(path: Sequence[object]) -> tuple[str, ...]:
    keys = named_keys(path)
    # As in `table = { night = "wolves" }`. A table's keys under `terrain` are names, but not its values.
    by_time = len(keys) > 2 and keys[-2] in ("table", "hazards", "weather")
    under = keys[-2] if by_time or keys[:2] == ["map", "legend"] else ""
    if len(keys) == 2 and keys[0] in ("tables", "specials"):
        return ()
    return _BY_VALUE.get(under or "".join(keys[-1:]), ())


def kinds_logged_in(slot: str) -> list[str]:
    return _BY_SLOT.get(slot, slot).split(" or ")


def kind_of_keys(path: Sequence[object]) -> str:
    """What the keys of the table at this path may name."""
    key = plain_key(path[-1]) if path and isinstance(path[-1], str) else ""
    return _BY_KEY.get(key, key)
