"""Copies between the objects of ctypes and plain values, guided by annotations."""

import ctypes
import dataclasses
import math
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

Value = TypeVar("Value")
Reader = Callable[[Any], Any]


def counted(default: Value, *factors: str) -> Value:
    """A field that is a pointer in C. The product of those other fields is its length."""
    return dataclasses.field(default=default, metadata={"factors": factors})


def encoded(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{text!r} has a NUL in it")
    return text.encode()


def decoded(text: bytes | None) -> str:
    return (text or b"").decode(errors="replace")


def field_reader(field: "dataclasses.Field[Any]") -> Reader:
    name = field.name.removesuffix("_")
    read = reader_of(cast(Any, field.type))
    factors = field.metadata.get("factors", ())
    if not factors:
        return lambda struct: read(getattr(struct, name))

    def read_counted(struct: Any) -> Any:
        pointer = getattr(struct, name)
        length = math.prod(getattr(struct, factor) for factor in factors)
        if not pointer:
            return field.default
        return ctypes.string_at(pointer, length) if field.type is bytes else read(pointer[:length])

    return read_counted


@cache
def reader_of(hint: Any) -> Reader:
    if dataclasses.is_dataclass(hint):
        readers = [field_reader(field) for field in dataclasses.fields(hint)]
        return lambda struct: hint(*[read(struct) for read in readers])
    if get_origin(hint) is tuple:
        read_item = reader_of(get_args(hint)[0])
        return lambda items: tuple(map(read_item, items))
    if get_origin(hint) is UnionType:
        read_target = reader_of(get_args(hint)[0])
        return lambda pointer: read_target(pointer.contents) if pointer else None
    return decoded if hint is str else cast(Reader, hint)


def from_c(hint: type[Value], source: Any) -> Value:
    """Nothing in the copy points into the SDK's memory."""
    plain = source.value if isinstance(source, ctypes.c_float) else source
    return cast(Value, reader_of(cast(Any, hint))(plain))


def sized(struct_type: Any, **fields: Any) -> Any:
    """A struct that begins with `size`."""
    return struct_type(size=ctypes.sizeof(struct_type), **fields)


def to_c(c_type: Any, value: Any) -> Any:
    if value is None:
        return None
    if issubclass(c_type, ctypes.Array):
        return c_type(*value)
    if not issubclass(c_type, ctypes.Structure):
        # In a struct, C takes NULL for the default.
        return (encoded(value) or None) if isinstance(value, str) else value
    types = dict(c_type._fields_)
    fields = {field.name: to_c(types[field.name], getattr(value, field.name))
              for field in dataclasses.fields(value)}
    return sized(c_type, **fields) if next(iter(types)) == "size" else c_type(**fields)
