"""Reads the declarations of Riposte's public headers, which keep to a few plain forms.

It is apart from client_sdk/bindings/headers on purpose. That reader keeps what a binding needs, and
this one each type as it is spelled, the modules' header included. It also runs while the tests are
built, with nothing beyond Python's own library.
"""

import re
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).resolve().parents[2]
FOLDERS = [SOURCE / part / "include" for part in ("shared", "client_sdk", "server")]


class Variable(NamedTuple):
    name: str
    type: str


class Function(NamedTuple):
    name: str
    result: str
    parameters: list[Variable]


def paths(folders: list[Path]) -> list[Path]:
    return [path for folder in folders for path in sorted(folder.glob("riposte/*.h"))]


def code(folders: list[Path]) -> str:
    """All the headers on one line, without comments and directives."""
    text = "\n".join(path.read_text() for path in paths(folders))
    return " ".join(re.sub(r"//.*|^#.*", "", text, flags=re.MULTILINE).split())


def variable(declaration: str) -> Variable:
    name = re.search(r"(?<=\(\*)(?:const \*)?(\w+)\)|(\w+)(?:\[\w+\])*$", declaration)
    if name is None:
        raise ValueError(f"cannot read the declaration {declaration!r}")
    start, end = name.span(1 if name[1] else 2)
    return Variable(declaration[start:end], (declaration[:start] + declaration[end:]).strip())


def parameters(text: str) -> list[Variable]:
    return [variable(part) for part in re.split(r", (?![^(]*\))", text.strip()) if part != "void"]


def without_names(type_: str) -> str:
    """A type that may be that of a function, without the names of its parameters."""
    return re.sub(r"\(([^()*][^()]*)\)$",
                  lambda list_: f"({', '.join(each.type for each in parameters(list_[1]))})", type_)


def functions(text: str) -> list[Function]:
    return [Function(name, result.strip(), parameters(list_)) for result, name, list_
            in re.findall(r"RP_API ([^(;]*?)(rp_\w+)\(([^;]*)\);", text)]


def structs(text: str) -> dict[str, list[Variable]]:
    """The members of a union without a name count as the struct's own."""
    text = re.sub(r"RP_NAMELESS union \{([^}]*)\};", r"\1", text)
    text = text.replace("float x, y, z;", "float x; float y; float z;")
    return {name: [variable(field.strip()) for field in body.split(";")[:-1]]
            for body, name in re.findall(r"typedef struct (?:\w+ )?\{([^}]*)\} (\w+);", text)}


def aliases(text: str) -> list[Variable]:
    plain = re.findall(r"typedef ([^{;(]*?)(\w+)(\([^;]*\))?;", text)
    return [Variable(name, (before + after).strip()) for before, name, after in plain]


def constants(text: str) -> list[str]:
    return re.findall(r"\b(RP_\w+) = ", text)
