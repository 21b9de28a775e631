"""The value-by-value walk of a file that msgspec refused. See conversion.py."""

import datetime
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from hexkit.campaign.spellings import TRUTHS, plain_key, read_date, read_number
from hexkit.core.names import unknown
from hexkit.core.problems import InputError, Problems, Where

T = TypeVar("T")

_NATIVE: dict[type[inspect.Type], type] = {
    inspect.StructType: dict,
    inspect.DictType: dict,
    inspect.ListType: list,
    inspect.StrType: str,
    inspect.IntType: int,
    inspect.FloatType: float,
}
_EXAMPLES = {
    "rules": 'rules = "threat-dice"',
    "seed": 'seed = "any secret words"',
    "map": "[map] with a grid",
}
_REFUSED = object()


def convert_leniently(data: Any, schema: type[T], where: Where, problems: Problems) -> T | None:
    result = _Walk(problems).value(data, inspect.type_info(schema), where)
    return result if isinstance(result, schema) else None


class _Walk:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems

    def value(self, data: Any, kind: inspect.Type, where: Where) -> Any:
        by_name, kind = _alternative_for({}, kind), _alternative_for(data, kind)
        try:
            if isinstance(by_name, inspect.DictType):
                _refuse_name_keys(data, by_name, where)
            if isinstance(kind, inspect.StructType):
                return self._struct(_table(data, where), kind, where)
            if isinstance(kind, inspect.DictType):
                entries = _table(data, where).items()
                values = {key: self.value(item, kind.value_type, where.at(key)) for key, item in entries}
                return {key: value for key, value in values.items() if value is not _REFUSED}
            if isinstance(kind, inspect.ListType):
                items = enumerate(_as_list(data))
                converted = [self.value(item, kind.item_type, where.at(index)) for index, item in items]
                return [value for value in converted if value is not _REFUSED]
            return _scalar(data, kind, _name(where))
        except InputError as error:
            self._problems.error(where, str(error))
            return _REFUSED

    def _struct(self, data: dict[str, Any], kind: inspect.StructType, where: Where) -> Any:
        try:
            return msgspec.convert(data, kind.cls)
        except msgspec.ValidationError:
            fields = {plain_key(field.name): field for field in kind.fields}
        values = {}
        for key, item in data.items():
            field = fields.get(plain_key(key))
            if field is None:
                self._problems.error(where.at(key), _unknown_key(key, kind, where))
            elif field.name in values:
                self._problems.error(where.at(key), f"{field.name} is given twice (keep one)")
            else:
                values[field.name] = self.value(item, field.type, where.at(key))
        for field in kind.fields:
            if field.required and field.name not in values:
                example = _EXAMPLES.get(field.name, f'{field.name} = "..."')
                place = where if where.keys else where.on_line(1)
                self._problems.error(place, f"{field.name} is missing (add {example})")
        for field in kind.fields:
            if field.required and values.get(field.name, _REFUSED) is _REFUSED:
                if not isinstance(_alternative_for("", field.type), inspect.StrType):
                    return _REFUSED
                values[field.name] = ""  # reported already; the rest can still be checked
        return kind.cls(**{name: value for name, value in values.items() if value is not _REFUSED})


def _alternative_for(data: Any, kind: inspect.Type) -> inspect.Type:
    if isinstance(kind, inspect.Metadata):
        return _alternative_for(data, kind.type)
    if isinstance(kind, inspect.UnionType):
        options = [_alternative_for(data, option) for option in kind.types]
        return next((option for option in options if _NATIVE.get(type(option)) is type(data)), options[0])
    return kind


def _as_list(data: Any) -> list[Any]:
    """Text where a list is due is an item a line: two lines of roads are two roads."""
    if isinstance(data, str):
        return [line.strip() for line in data.split("\n") if line.strip()]
    return data if isinstance(data, list) else [data]


def _name(where: Where) -> str:
    return next((key for key in reversed(where.keys) if isinstance(key, str)), "this")


def _table(data: Any, where: Where) -> dict[str, Any]:
    if isinstance(data, list) and len(data) == 1:
        data = data[0]  # [[party]] for [party]
    if not isinstance(data, dict):
        header = ".".join(key for key in where.keys if isinstance(key, str))
        raise InputError(f"{_name(where)} must be a table of keys (write them under [{header}], or in {{ }})")
    return data


def _refuse_name_keys(data: Any, kind: inspect.DictType, where: Where) -> None:
    """Things that go by their names may have been listed as landmarks are, each with a `name` key."""
    first = data[0] if isinstance(data, list) and data else None
    if isinstance(first, dict) and isinstance(name := first.get("name"), str):
        key, each = _name(where), _alternative_for({}, kind.value_type)
        if key != "hex" and isinstance(each, inspect.StructType):
            example = f'{key} = {{ "{name[:40]}" = {{ ... }} }}'
            raise InputError(f"{key} is no list: each goes under its own name (write {example})")


def _unknown_key(key: str, kind: inspect.StructType, where: Where) -> str:
    from hexkit.campaign.schema.files import CampaignFile

    if key[:1].isdigit() and not where.keys:
        return f'unknown key "{key}" (a hex is written [hex.{key}])'
    if where.keys and plain_key(key) in CampaignFile.__struct_fields__ and not where.file.count("/"):
        return unknown(
            "key", key, kind.cls.__struct_fields__, "move it to the top, above the first [section]"
        )
    return unknown("key", key, kind.cls.__struct_fields__)


def _scalar(data: Any, kind: inspect.Type, name: str) -> Any:
    if isinstance(kind, inspect.StrType):
        return _text(data, name)
    if isinstance(kind, inspect.LiteralType):
        choices = {plain_key(str(choice)): str(choice) for choice in kind.values}
        if plain_key(str(data)) not in choices:
            raise InputError(unknown(name, str(data), choices.values()))
        return choices[plain_key(str(data))]
    if isinstance(kind, inspect.BoolType):
        if plain_key(str(data)) not in TRUTHS:
            raise InputError(f'{name} must be true or false, not "{data}" (write {name} = true)')
        return TRUTHS[plain_key(str(data))]
    if isinstance(kind, inspect.DateType):
        return read_date(str(data)) if data != "" else None
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        return _number(data, kind, name)
    return data


def _text(data: Any, name: str) -> str:
    if isinstance(data, list) and not any(isinstance(item, list) for item in data):
        return "\n".join(_text(item, name) for item in data)
    if type(data) not in (str, int, datetime.date):
        raise InputError(f'{name} must be text (write {name} = "...")')
    return str(data)


def _number(data: Any, kind: inspect.IntType | inspect.FloatType, name: str) -> float:
    fractional = isinstance(kind, inspect.FloatType)
    number = data if type(data) is int or (fractional and type(data) is float) else read_number(str(data))
    if number is None:
        what = "a number" if fractional else "a whole number"
        raise InputError(
            f'{name} must be {what}, not "{str(data)[:40]}" (write it in digits, like {name} = 2)'
        )
    if kind.le is not None and not number <= kind.le:
        raise InputError(f"{name} is {number}, past the limit of {kind.le:,} (use {kind.le} or less)")
    if kind.ge is not None and not number >= kind.ge:
        raise InputError(f"{name} is {number}, which is too small (use {kind.ge} or more)")
    return number
