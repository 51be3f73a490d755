"""How the Python binding spells what the headers declare."""

import keyword

from headers import (
    ROOT, Api, Array, Enumeration, Handle, Named, Pointer, Signature, Struct, Type)

from .text import NOTICE, wrapped

PACKAGE = ROOT / "client_sdk/bindings/python/riposte"
PLAIN_TYPES = {"bool": "bool", "float": "float", "double": "float", "char": "str", "void": "None"}


def module(summary: str, *parts: str) -> str:
    """The first part has the imports."""
    return f'# {NOTICE}\n"""{summary}"""\n\n' + "\n\n\n".join(parts) + "\n"


def docstring(comment: str, indent: str) -> list[str]:
    spacer = " " if comment.endswith('"') else ""
    opener = " " if comment.startswith('"') else ""
    return wrapped(f'"""{opener}{comment}{spacer}"""', indent) if comment else []


def class_name(name: str) -> str:
    return name.lower().removeprefix("rp_").title().replace("_", "")


def identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def annotation(api: Api, of: Type, prefix: str = "") -> str:
    """`prefix` goes before the name of a struct's class."""
    if isinstance(of, Pointer):
        return annotation(api, of.target, prefix)
    if isinstance(of, Array):
        item = annotation(api, of.item, prefix)
        return "str" if of.item == Named("char") else f"tuple[{item}, ...]"
    assert isinstance(of, Named)
    declaration = api.named.get(of.name)
    if isinstance(declaration, Enumeration):
        return f"enums.{class_name(of.name)}"
    if of.name == "rp_vector":
        return "Vector"
    if isinstance(declaration, Struct):
        return prefix + class_name(of.name)
    return PLAIN_TYPES.get(of.name, "int")


def c_type(api: Api, of: Type, prefix: str = "") -> str:
    """An expression of ctypes. `prefix` goes before the name of a struct."""
    resolved = api.resolve(of)
    if isinstance(resolved, Array):
        return f"{c_type(api, resolved.item, prefix)} * {resolved.length}"
    if isinstance(resolved, Pointer):
        return pointer_type(api, api.resolve(resolved.target), prefix)
    assert isinstance(resolved, Named)
    if resolved.name in api.named:
        return prefix + resolved.name
    special = {"void": "None", "size_t": "c.c_size_t"}
    return special.get(resolved.name, f"c.c_{resolved.name.removesuffix('_t')}")


def pointer_type(api: Api, target: Type, prefix: str) -> str:
    if isinstance(target, Signature):
        types = [target.result, *(each.type for each in target.parameters)]
        return f"c.CFUNCTYPE({', '.join(c_type(api, each, prefix) for each in types)})"
    name = target.name if isinstance(target, Named) else ""
    if name == "void" or isinstance(api.named.get(name), Handle):
        return "c.c_void_p"
    return "c.c_char_p" if name == "char" else f"c.POINTER({c_type(api, target, prefix)})"
