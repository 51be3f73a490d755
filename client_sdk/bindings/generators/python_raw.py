"""The C interface for ctypes."""

from pathlib import Path

from headers import Api, Constant, Enumeration, Field, Function, Named, Struct

from .python_names import PACKAGE, c_type, module
from .text import filled


def constants(api: Api) -> str:
    loose = [each for group in api.all(Enumeration) if not group.name for each in group.values]
    return "\n".join(f"{each.name} = {each.value}" for each in api.all(Constant) + loose)


def field_entry(api: Api, field: Field) -> str:
    # As a c_char_p, they would end at the first NUL.
    spelling = "c.c_void_p" if field.name == "bytes" else c_type(api, field.type)
    callee, bracket, rest = spelling.partition("(")
    opening = f'        ("{field.name}", {callee}{bracket}'
    return filled(opening, rest.split(", "), "),")


def record(name: str, base: str, entries: list[str], *attributes: str) -> str:
    fields = ["    _fields_ = [", *entries, "    ]"]
    return "\n".join([f"class {name}(c.{base}):", *attributes, *fields])


def struct_classes(api: Api, struct: Struct) -> list[str]:
    own = [field_entry(api, each) for each in struct.fields if not each.is_in_union]
    overlapping = [field_entry(api, each) for each in struct.fields if each.is_in_union]
    if not overlapping:
        return [record(struct.name, "Structure", own)]
    union = f"{struct.name}_union"
    own.append(f'        ("union", {union}),')
    return [record(union, "Union", overlapping),
            record(struct.name, "Structure", own, '    _anonymous_ = ["union"]')]


def signatures(api: Api) -> str:
    lines = ["# The type of each function's result, and then those of its parameters.",
             "SIGNATURES: dict[str, list[Any]] = {"]
    for function in api.all(Function):
        types = [function.result, *(each.type for each in function.parameters)]
        spellings = [c_type(api, each) for each in types]
        lines.append(filled(f'    "{function.name}": [', spellings, "],"))
    return "\n".join([*lines, "}"])


def giving_results(api: Api) -> str:
    names = [f'"{each.name}"' for each in api.all(Function) if each.result == Named("rp_result")]
    return "# The functions that return an rp_result.\n" + filled("GIVING_RESULTS = {", names, "}")


def files(api: Api) -> dict[Path, str]:
    opening = f"import ctypes as c\nfrom typing import Any\n\n{constants(api)}"
    classes = [text for struct in api.all(Struct) for text in struct_classes(api, struct)]
    summary = "The C structs, for use with `riposte.library()`."
    tables = [signatures(api), giving_results(api)]
    return {PACKAGE / "raw.py": module(summary, opening, *classes, *tables)}
