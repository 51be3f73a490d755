"""The API reference: a page for each header, and an index."""

import re
from itertools import groupby
from pathlib import Path, PurePath

from headers import ROOT, Api, Declaration, Function, Header, Note

from .text import NOTICE

FOLDER = ROOT / "docs/api"
MENTION = re.compile(
    r"`[^`]*`|\b(?:rp|RP)_\w+|\briposte/\w+\.h\b|\bdocs/[\w-]+\.md\b|[<*]|\bNULL\b")

INDEX = """# API reference

The C interface, with a page for each header. [Writing a frontend](../frontends.md) shows how its
parts go together, and [client.h](client.md) has the rules that every call follows. It includes all
the others but `director.h` and `server.h`.
[Modules](../modules.md) have an interface of their own.

| Header | Subject | Functions |
| --- | --- | --- |"""


def page_name(header: Header) -> str:
    return f"{PurePath(header.name).stem}.md"


def groups(header: Header) -> list[list[Declaration]]:
    """Functions that follow each other and share a comment stay together."""
    runs = groupby(header.declarations,
                   lambda each: each.comment if isinstance(each, Function) else id(each))
    return [list(run) for _, run in runs]


def names_of(group: list[Declaration]) -> list[str]:
    """All that it defines."""
    values = [value.name for each in group for value in getattr(each, "values", ())]
    return [each.name for each in group if each.name] + values


def title_of(group: list[Declaration]) -> str:
    return ", ".join([each.name for each in group if each.name] or names_of(group))


class Linker:
    def __init__(self, headers: list[Header]) -> None:
        self.targets = {header.name: page_name(header) for header in headers}
        for header in headers:
            for group in groups(header):
                anchor = title_of(group).lower().replace(", ", "-")
                self.targets.update(dict.fromkeys(names_of(group), f"{page_name(header)}#{anchor}"))

    def link(self, word: str) -> str:
        if word.startswith("`"):
            return word
        if word in "<*":
            return f"\\{word}"
        if word.startswith("docs/"):
            return f"[{PurePath(word).name}](../{PurePath(word).name})"
        return f"[`{word}`]({self.targets[word]})" if word in self.targets else f"`{word}`"

    def prose(self, comment: str) -> str:
        return MENTION.sub(lambda match: self.link(match[0]), comment)


def without_export(source: str) -> str:
    """Further lines of parameters stay aligned."""
    mark = "RP_API "
    if not source.startswith(mark):
        return source
    return "\n".join(line[len(mark):] for line in source.split("\n"))


def section(linker: Linker, group: list[Declaration]) -> str:
    comment = linker.prose(group[0].comment)
    if isinstance(group[0], Note):
        is_heading = len(comment.split()) <= 5
        return f"## {comment.rstrip('.')}" if is_heading else comment
    source = "\n".join(without_export(each.source) for each in group)
    return "\n\n".join(filter(None, [f"### {title_of(group)}", f"```h\n{source}\n```", comment]))


def page(linker: Linker, header: Header) -> str:
    parts = [f"<!-- {NOTICE} -->", f"# {header.name}", linker.prose(header.comment),
             *(section(linker, group) for group in groups(header))]
    return "\n\n".join(parts) + "\n"


def index_row(linker: Linker, header: Header) -> str:
    subject = re.split(r"[.:]\s", header.comment + " ")[0].replace("\n", " ")
    functions = [linker.link(each.name) for each in header.declarations
                 if isinstance(each, Function)]
    name = f"[{PurePath(header.name).name}]({page_name(header)})"
    return f"| {name} | {subject} | {', '.join(functions)} |"


def files(client: Api, server: Api) -> dict[Path, str]:
    by_name = {header.name: header for header in client.headers + server.headers}
    headers = [by_name[name] for name in sorted(by_name)]
    linker = Linker(headers)
    index = [f"<!-- {NOTICE} -->\n", INDEX, *(index_row(linker, each) for each in headers)]
    pages = {FOLDER / page_name(header): page(linker, header) for header in headers}
    return {FOLDER / "README.md": "\n".join(index) + "\n", **pages}
