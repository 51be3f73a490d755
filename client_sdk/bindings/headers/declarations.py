"""What the headers declare. A comment has no slashes, and keeps its line breaks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeVar, Union


@dataclass(frozen=True)
class Named:
    """Such as "float", "void", "rp_id", "rp_vector" or "rp_client"."""
    name: str
    is_const: bool = False


@dataclass(frozen=True)
class Pointer:
    target: Type


@dataclass(frozen=True)
class Array:
    """As the type of a parameter, it is passed as a pointer."""
    item: Type
    length: int


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type


@dataclass(frozen=True)
class Signature:
    result: Type
    parameters: tuple[Parameter, ...]


Type = Union[Named, Pointer, Array, Signature]


@dataclass(frozen=True)
class Declaration:
    name: str
    comment: str  # declarations with no blank line or comment between them share one
    source: str  # as it is written, with the comments within it


@dataclass(frozen=True)
class Note(Declaration):
    """A comment that stands alone. It has no name and no source."""


@dataclass(frozen=True)
class Constant(Declaration):
    value: int


@dataclass(frozen=True)
class Enumeration(Declaration):
    """A uint32_t with its values. Without a name, it is only a group of constants."""
    values: tuple[Constant, ...]


@dataclass(frozen=True)
class Alias(Declaration):
    type: Type


@dataclass(frozen=True)
class Handle(Declaration):
    """A struct that is only ever pointed at."""


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    comment: str
    is_in_union: bool  # a struct has at most one, which has no name and comes last


@dataclass(frozen=True)
class Struct(Declaration):
    fields: tuple[Field, ...]


@dataclass(frozen=True)
class Callback(Declaration):
    """The type of a function, and not of a pointer to one."""
    signature: Signature


@dataclass(frozen=True)
class Function(Declaration):
    result: Type
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True)
class Header:
    name: str  # "riposte/client.h"
    comment: str
    declarations: tuple[Declaration, ...]


Kind = TypeVar("Kind", bound=Declaration)


class Api:
    """Headers, each after those that it includes."""

    def __init__(self, headers: list[Header]) -> None:
        self.headers = headers
        self.named = {each.name: each for each in self.all(Declaration) if each.name}

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [each for header in self.headers for each in header.declarations
                if isinstance(each, kind)]

    def resolve(self, of: Type) -> Type:
        """Replaces the name of an enumeration, an alias or a callback by what it stands for."""
        declaration = self.named.get(of.name) if isinstance(of, Named) else None
        if isinstance(declaration, Enumeration):
            return Named("uint32_t")
        if isinstance(declaration, Alias):
            return self.resolve(declaration.type)
        if isinstance(declaration, Callback):
            return declaration.signature
        return of
