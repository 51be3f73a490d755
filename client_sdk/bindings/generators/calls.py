"""What a function's parameters are for, by the conventions of the headers."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from headers import Api, Array, Function, Handle, Named, Parameter, Pointer, Struct, Type


class Role(Enum):
    VALUE = auto()
    TEXT = auto()
    BYTES = auto()  # with the size that follows it
    READ = auto()  # a pointer to a struct, or an array
    OPTIONAL = auto()  # the same, which may be NULL
    WRITTEN = auto()
    LIST = auto()  # with the capacity that follows it


@dataclass(frozen=True)
class Argument:
    name: str
    type: Type  # for a pointer of any role but VALUE, what it points at
    role: Role


@dataclass(frozen=True)
class Call:
    function: Function
    name: str  # without "rp_" and its owner
    arguments: list[Argument]  # without the owner

    def of_role(self, *roles: Role) -> list[Argument]:
        return [each for each in self.arguments if each.role in roles]

    @property
    def inputs(self) -> list[Argument]:
        return [each for each in self.arguments if each.role not in (Role.WRITTEN, Role.LIST)]


def pointed_name(of: Type) -> str:
    """Or "" if it is not a pointer to a named type."""
    return of.target.name if isinstance(of, Pointer) and isinstance(of.target, Named) else ""


def has_size(struct: Struct) -> bool:
    return struct.fields[0].name == "size"


def role_of(api: Api, function: Function, parameter: Parameter, following: str) -> Role:
    declared = parameter.type
    if isinstance(declared, Array) and isinstance(declared.item, Named):
        return Role.READ if declared.item.is_const else Role.WRITTEN
    if not isinstance(declared, Pointer) or not isinstance(declared.target, Named):
        return Role.VALUE
    if isinstance(api.named.get(declared.target.name), Handle):
        return Role.VALUE
    if not declared.target.is_const:
        return Role.LIST if following == "capacity" else Role.WRITTEN
    if following == "size":
        return Role.BYTES
    if declared.target.name == "char":
        return Role.TEXT
    return Role.OPTIONAL if f"`{parameter.name}` may be NULL" in function.comment else Role.READ


def arguments_of(api: Api, function: Function, parameters: list[Parameter]) -> list[Argument]:
    arguments = []
    while parameters:
        parameter = parameters.pop(0)
        role = role_of(api, function, parameter, parameters[0].name if parameters else "")
        subject = parameter.type
        if role != Role.VALUE and isinstance(subject, Pointer):
            subject = subject.target
        arguments.append(Argument(parameter.name, subject, role))
        if role in (Role.BYTES, Role.LIST):
            parameters.pop(0)
    return arguments


def methods(api: Api, owner: str, leaving_out: set[str]) -> list[Call]:
    """The functions that are named after a handle, and take it first."""
    calls = [
        Call(each, each.name.removeprefix(f"{owner}_"),
             arguments_of(api, each, list(each.parameters[1:])))
        for each in api.all(Function)
        if each.name.startswith(owner) and pointed_name(each.parameters[0].type) == owner]
    return [call for call in calls if call.name not in leaving_out]


def conversions(api: Api) -> list[Call]:
    """The functions of riposte/axes.h."""
    return [Call(each, each.name.removeprefix("rp_"),
                 arguments_of(api, each, list(each.parameters)))
            for each in api.all(Function) if each.parameters[0].type == Named("rp_axes")]
