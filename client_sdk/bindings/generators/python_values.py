"""Enumerations, and frozen dataclasses for structs and events."""

import os.path
import re
from pathlib import Path

from headers import Api, Constant, Enumeration, Field, Pointer, Signature, Struct

from .calls import has_size, pointed_name
from .python_names import PACKAGE, annotation, class_name, docstring, identifier, module
from .text import filled

DATACLASS = "@dataclass(frozen=True)"
WRITTEN_BY_HAND = {"rp_vector", "rp_event", "rp_link", "rp_link_message", "rp_resolution",
                   "rp_context_options", "rp_client_options", "rp_join_options"}
ZEROS = {"bool": "False", "int": "0", "float": "0.0", "str": '""'}

# For pointers whose length is not in the field that their singular names: the factors of it.
LENGTHS = {"bytes": ["size"], "vertices": ["vertex_count"], "indices": ["index_count"],
           "offsets": ["morph_count", "vertex_count"], "skinning": ["joint_count"],
           "morph_weights": ["morph_count"]}


def exports(names: list[str]) -> str:
    return filled("__all__ = [", [f'"{name}"' for name in names], "]")


def enumeration_class(enumeration: Enumeration) -> str:
    shared = os.path.commonprefix([each.name for each in enumeration.values])
    start = shared.rindex("_") + 1
    members = [f"    {each.name[start:]} = {each.value}" for each in enumeration.values]
    return "\n".join([f"class {class_name(enumeration.name)}(OpenEnum):",
                      *docstring(enumeration.comment, "    "), *members])


def enums_module(api: Api) -> str:
    named = [each for each in api.all(Enumeration) if each.name]
    names = exports([class_name(each.name) for each in named])
    return module("The enumerations.", f"from .open_enum import OpenEnum\n\n{names}",
                  *map(enumeration_class, named))


def is_shown(api: Api, struct: Struct, field: Field) -> bool:
    if isinstance(field.type, Pointer) and isinstance(api.resolve(field.type.target), Signature):
        return False
    is_own_size = field.name == "size" and has_size(struct)
    return not is_own_size and field.name not in ("reserved", "context")


def pointer_declaration(item: str, field: Field, struct: Struct) -> str:
    lengths = LENGTHS.get(field.name, [field.name.removesuffix("s") + "_count"])
    if lengths[0] not in (each.name for each in struct.fields):
        return f"{item} | None = None"
    factors = ", ".join(f'"{name}"' for name in lengths)
    if field.name == "bytes":
        return f'builtins.bytes = counted(b"", {factors})'
    return f"tuple[{item}, ...] = counted((), {factors})"


def field_declaration(api: Api, field: Field, struct: Struct) -> str:
    hint = annotation(api, field.type)
    if field.name == "bytes" or pointed_name(field.type) not in ("", "char"):
        return pointer_declaration(hint, field, struct)
    if hint.startswith("enums."):
        return f"{hint} = {hint}(0)"
    zero = "()" if hint.startswith("tuple") else ZEROS.get(hint, f"{hint}()")
    return f"{hint} = {zero}"


def value_class(api: Api, struct: Struct) -> str:
    fields = [f"    {identifier(each.name)}: {field_declaration(api, each, struct)}"
              for each in struct.fields if is_shown(api, struct, each)]
    return "\n".join([DATACLASS, f"class {class_name(struct.name)}:",
                      *docstring(struct.comment, "    "), *fields])


def values_module(api: Api) -> str:
    structs = [each for each in api.all(Struct) if each.name not in WRITTEN_BY_HAND]
    opening = ("import builtins\nfrom dataclasses import dataclass\n\n"
               "from . import enums\nfrom .conversion import counted\n"
               "from .vector import Vector\n\n")
    opening += exports([class_name(each.name) for each in structs])
    return module("Copies of the C structs. The headers explain their fields.", opening,
                  *(value_class(api, each) for each in structs))


def event_class(api: Api, kind: Constant) -> tuple[str, str]:
    """Its definition, and its line in the table. A kind's comment begins with its member."""
    event = api.named["rp_event"]
    assert isinstance(event, Struct)
    first_word = re.split(r"\W", kind.comment)[0]
    member = next((each for each in event.fields if each.name == first_word), None)
    name = class_name(kind.name.removeprefix("RP_EVENT_"))
    payload = annotation(api, member.type, "values.") if member else ""
    is_struct = payload.startswith("values.")
    about = f"{kind.name}: {kind.comment}." if kind.comment not in ("", first_word) else kind.name
    bases = f"{payload}, Event" if is_struct else "Event"
    lines = [DATACLASS, f"class {name}({bases}):", *docstring(about, "    ")]
    if member and not is_struct:
        lines.append(f"    {member.name}: {payload} = {ZEROS[payload]}")
    return "\n".join(lines), f'    {kind.value}: ({name}, "{first_word if is_struct else ""}"),'


def events_module(api: Api) -> str:
    kinds = api.named["rp_event_kind"]
    assert isinstance(kinds, Enumeration)
    classes, entries = zip(*(event_class(api, each) for each in kinds.values))
    table = ["# For each kind, its class and the member of rp_event with its fields, if any.",
             "KINDS: dict[int, tuple[type[Event], str]] = {", *entries, "}"]
    return module(
        "A class for each kind of event.",
        "from dataclasses import dataclass\n\nfrom . import values",
        f'{DATACLASS}\nclass Event:\n    """What every event is."""',
        f'{DATACLASS}\nclass Unknown(Event):\n    """From a later library."""\n    kind: int = 0',
        *classes, "\n".join(table))


def files(api: Api) -> dict[Path, str]:
    return {PACKAGE / "enums.py": enums_module(api), PACKAGE / "values.py": values_module(api),
            PACKAGE / "events.py": events_module(api)}
