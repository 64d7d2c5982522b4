"""Frozen records to and from JSON values, checked against the records' own annotations."""

import math
import re
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

Record = TypeVar("Record")
_TAG = "type"
_PLAIN = {str: "text", bool: "true or false", int: "a whole number", float: "a number"}
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


class ShapeError(ValueError):
    """A value is not what its place calls for."""


def encode(value: Any, shape: Any = None) -> Any:
    """A record gets a "type" only where its place could hold another kind of record."""
    if is_dataclass(value):
        record: type = type(value)
        hints = _hints(record)
        tag = {_TAG: _tag(record)} if len(_alternatives(shape)) > 1 else {}
        return tag | {name: encode(getattr(value, name), hints[name]) for name in hints}
    if isinstance(value, tuple | list):
        inner = next(iter(get_args(shape)), None)
        return [encode(item, inner) for item in value]
    return value


def decode(shape: type[Record], value: Any, place: str) -> Record:
    """Fields that the record does not have are ignored, so later releases may add some."""
    return cast(Record, _decode(shape, value, place))


def _decode(shape: Any, value: Any, place: str) -> Any:
    origin = get_origin(shape)
    if origin in (Union, UnionType):
        return _one_of(shape, value, place)
    if origin is Literal:
        _require(value in get_args(shape), place, f"one of {', '.join(get_args(shape))}")
        return value
    if origin is not None:
        return _sequence(shape, value, place)
    if is_dataclass(shape):
        return _record(shape, value, place)
    return _plain(shape, value, place)


def _one_of(shape: Any, value: Any, place: str) -> Any:
    if value is None and NoneType in get_args(shape):
        return None
    choices = _alternatives(shape)
    if len(choices) > 1:
        tag = value.get(_TAG) if isinstance(value, dict) else None
        wanted = f"one of {', '.join(map(_tag, choices))}"
        choices = [choice for choice in choices if _tag(choice) == tag]
        _require(bool(choices), f"{place}.{_TAG}", wanted)
    return _decode(choices[0], value, place)


def _sequence(shape: Any, value: Any, place: str) -> tuple[Any, ...]:
    _require(isinstance(value, list), place, "a list")
    shapes = get_args(shape)
    if get_origin(shape) is not tuple or shapes[-1] is Ellipsis:
        shapes = shapes[:1] * len(value)
    _require(len(value) == len(shapes), place, f"a list of {len(shapes)}")
    return tuple(_decode(shapes[i], item, f"{place}[{i}]") for i, item in enumerate(value))


def _record(shape: Any, value: Any, place: str) -> Any:
    _require(isinstance(value, dict), place, "an object")
    hints = _hints(shape)
    for field in fields(shape):
        _require(field.name in value or field.default is not MISSING, f"{place}.{field.name}", "")
    given = (name for name in hints if name in value)
    return shape(**{name: _decode(hints[name], value[name], f"{place}.{name}") for name in given})


def _plain(shape: Any, value: Any, place: str) -> Any:
    if shape is float and type(value) is int and abs(value) < 1e300:
        value = float(value)
    _require(type(value) is shape, place, _PLAIN[shape])
    _require(shape is not float or math.isfinite(value), place, "a finite number")
    _require(shape is not str or not _HALF_A_CHARACTER.search(value), place, "valid text")
    return value


def _require(holds: bool, place: str, wanted: str) -> None:
    if not holds:
        raise ShapeError(f"{place} should be {wanted}" if wanted else f"{place} is missing")


def _alternatives(shape: Any) -> list[Any]:
    is_union = get_origin(shape) in (Union, UnionType)
    return [choice for choice in get_args(shape) if choice is not NoneType] if is_union else []


def _tag(record: type) -> str:
    return record.__name__.lower()


@cache
def _hints(record: type) -> dict[str, Any]:
    hints = get_type_hints(record)
    return {field.name: hints[field.name] for field in fields(record)}
