"""The client's functions that give at most one thing, which C# and GDScript wrap by rule."""

from __future__ import annotations

from dataclasses import dataclass

from headers import Api, Function, Named, Parameter, Pointer, Type

from .calls import Call, Role, methods


@dataclass(frozen=True)
class Method:
    function: Function
    name: str  # without the prefix
    inputs: tuple[Parameter, ...]  # without the client
    item: str  # the type of the list that it fills in, or ""
    output: str  # the type of the one value that it fills in, or ""

    @property
    def gives_result(self) -> bool:
        return self.function.result == Named("rp_result")

    @property
    def gives_value(self) -> bool:
        is_silent = self.gives_result or self.function.result == Named("void")
        return bool(self.item or self.output) or not is_silent


def is_text(subject: Type) -> bool:
    return subject == Pointer(Named("char", True))


def is_art(subject: Type) -> bool:
    return subject == Pointer(Named("rp_art"))


def method_of(call: Call) -> Method:
    filled = call.of_role(Role.LIST, Role.WRITTEN)
    if len(filled) > 1 or call.of_role(Role.BYTES, Role.OPTIONAL):
        raise ValueError(f"{call.function.name} fits no rule: wrap it by hand")
    names = {each.role: each.type.name for each in filled if isinstance(each.type, Named)}
    inputs = call.function.parameters[1:1 + len(call.inputs)]
    return Method(call.function, call.name, inputs, names.get(Role.LIST, ""),
                  names.get(Role.WRITTEN, ""))


def client_methods(api: Api, leaving_out: set[str]) -> list[Method]:
    return [method_of(each) for each in methods(api, "rp_client", leaving_out)]


def short_names(names: list[str]) -> list[str]:
    """The values of an enumeration, without the words that they all begin with."""
    split = [name.split("_") for name in names]
    shared = 0
    while all(len(words) > shared + 1 and words[shared] == split[0][shared] for words in split):
        shared += 1
    return ["_".join(words[shared:]).removeprefix("ERROR_") for words in split]
