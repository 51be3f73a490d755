"""pycparser reads the declarations, and their comments are found by line."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Iterator

from .declarations import (
    Alias, Api, Array, Callback, Constant, Declaration, Enumeration, Field, Function, Handle,
    Header, Named, Note, Parameter, Pointer, Signature, Struct, Type)
from .layout import NUMBER_BYTES

# It has no type annotations.
pycparser: Any = import_module("pycparser")
nodes = pycparser.c_ast

ROOT = Path(__file__).resolve().parents[3]
STANDARD_TYPES = [name for name in NUMBER_BYTES if name.endswith("_t")] + ["size_t", "bool"]
NUMERIC_MACRO = re.compile(r"#define (RP_\w+) \(?(-?\d+)\)?$")


@dataclass(frozen=True)
class Text:
    """A header's lines, counted from 0, split into C for the parser and comments."""
    lines: list[str]
    code: list[str]
    comments: list[str]

    @staticmethod
    def of(path: Path) -> Text:
        whole = path.read_text(encoding="utf-8")
        code = re.sub(r"#ifdef __cplusplus\n.*\n#endif", "\n\n", whole)
        code = re.sub(r"//.*|^#.*|\bRP_API\b|\bRP_NAMELESS\b", "", code, flags=re.MULTILINE)
        lines = whole.split("\n")
        return Text(lines, code.split("\n"), [line.partition("//")[2][1:] for line in lines])

    def is_comment(self, line: int) -> bool:
        return line >= 0 and self.lines[line].lstrip().startswith("//")

    def comment_above(self, line: int) -> str:
        first = line
        while self.is_comment(first - 1):
            first -= 1
        return "\n".join(self.comments[first:line])

    def last_line(self, first: int) -> int:
        """Of the statement that begins at a line."""
        depth = 0
        for line in range(first, len(self.code)):
            depth += self.code[line].count("{") - self.code[line].count("}")
            if depth == 0 and ";" in self.code[line]:
                return line
        raise ValueError(f"line {first + 1}: the declaration does not end")


class Reader:
    def __init__(self, folders: list[Path]) -> None:
        self.folders = folders
        self.headers: dict[str, Header] = {}
        self.constants: dict[str, int] = {}
        self.type_names = list(STANDARD_TYPES)
        self.parser = pycparser.CParser()

    def include(self, name: str) -> None:
        if name in self.headers:
            return
        path = next(folder / name for folder in self.folders if (folder / name).exists())
        text = Text.of(path)
        for included in re.findall(r'#include "(.*)"', "\n".join(text.lines)):
            self.include(included)
        opening, *declarations = self.declarations(text, self.parse(path, text))
        self.headers[name] = Header(name, opening.comment, tuple(with_values(declarations)))

    def parse(self, path: Path, text: Text) -> Iterator[Any]:
        known = f"typedef int {', '.join(self.type_names)};\n#line 1\n"
        tree = self.parser.parse(known + "\n".join(text.code), str(path))
        statements = tree.ext[len(self.type_names):]
        self.type_names += [each.name for each in statements if isinstance(each, nodes.Typedef)]
        return iter(statements)

    def declarations(self, text: Text, statements: Iterator[Any]) -> Iterator[Declaration]:
        comment = ""
        last = -1
        for line, written in enumerate(text.lines):
            if line <= last or text.is_comment(line):
                continue
            comment = text.comment_above(line) or comment
            macro = NUMERIC_MACRO.match(written)
            if macro:
                yield Constant(macro[1], comment, written, int(macro[2]))
            elif text.code[line].strip():
                last = text.last_line(line)
                source = "\n".join(text.lines[line:last + 1])
                own = comment or text.comments[last]
                yield self.declaration(next(statements), text, own, source)
            else:
                is_guard = written.startswith("#ifndef RIPOSTE_")
                if text.is_comment(line - 1) and (is_guard or not written):
                    yield Note("", comment, "")
                comment = ""

    def declaration(self, node: Any, text: Text, comment: str, source: str) -> Declaration:
        if isinstance(node.type, nodes.Enum):
            values = tuple(self.constant(each, text) for each in node.type.values.enumerators)
            return Enumeration("", comment, source, values)
        if isinstance(node.type, nodes.Struct):
            return Handle(node.type.name, comment, source)
        inner = node.type.type
        if isinstance(inner, nodes.Struct) and inner.decls:
            return Struct(node.name, comment, source, tuple(self.fields(inner, text)))
        if isinstance(inner, nodes.Struct):
            return Handle(node.name, comment, source)
        declared = self.type(node.type)
        if not isinstance(declared, Signature):
            return Alias(node.name, comment, source, declared)
        if isinstance(node, nodes.Typedef):
            return Callback(node.name, comment, source, declared)
        return Function(node.name, comment, source, declared.result, declared.parameters)

    def constant(self, node: Any, text: Text) -> Constant:
        self.constants[node.name] = self.number(node.value)
        comment = text.comment_above(node.coord.line - 1)
        comment = comment or text.comments[node.value.coord.line - 1]
        return Constant(node.name, comment, "", self.constants[node.name])

    def number(self, node: Any) -> int:
        return self.constants[node.name] if isinstance(node, nodes.ID) else int(node.value, 0)

    def fields(self, record: Any, text: Text) -> Iterator[Field]:
        for node in record.decls:
            if isinstance(node.type, nodes.Union):
                yield from self.fields(node.type, text)
                continue
            line = node.coord.line - 1
            parts = [text.comment_above(line), text.comments[text.last_line(line)]]
            comment = "\n".join(filter(None, parts))
            yield Field(node.name, self.type(node.type), comment, isinstance(record, nodes.Union))

    def type(self, node: Any) -> Type:
        if isinstance(node, nodes.PtrDecl):
            return Pointer(self.type(node.type))
        if isinstance(node, nodes.ArrayDecl):
            return Array(self.type(node.type), self.number(node.dim))
        if isinstance(node, nodes.FuncDecl):
            named = [each for each in node.args.params if each.name]
            parameters = tuple(Parameter(each.name, self.type(each.type)) for each in named)
            return Signature(self.type(node.type), parameters)
        name = node.type.name if isinstance(node.type, nodes.Struct) else " ".join(node.type.names)
        return Named(name, "const" in node.quals)


def with_values(declarations: list[Declaration]) -> list[Declaration]:
    """Joins each `typedef uint32_t NAME;` to the enum on the line after it."""
    joined: list[Declaration] = []
    for each in declarations:
        before = joined[-1] if joined else None
        if isinstance(each, Enumeration) and isinstance(before, Alias):
            joined[-1] = replace(each, name=before.name, comment=before.comment,
                                 source=f"{before.source}\n{each.source}")
        else:
            joined.append(each)
    return joined


def read(part: str) -> Api:
    folder = ROOT / part / "include"
    reader = Reader([folder, ROOT / "shared/include"])
    for path in sorted(folder.glob("riposte/*.h")):
        reader.include(f"riposte/{path.name}")
    return Api(list(reader.headers.values()))


@cache
def read_client() -> Api:
    """The SDK's headers, with base.h and link.h."""
    return read("client_sdk")


def read_server() -> Api:
    """riposte/server.h, with base.h and link.h."""
    return read("server")
