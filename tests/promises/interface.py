"""What programs and game files rely on, as a set of lines that may only grow."""

import json
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
sys.path.append(str(SOURCE / "packaging/help"))
import commands  # noqa: E402

PROGRAM_NAMES = ["riposte", "riposte-bots", "riposte-view"]
OPENAPI = SOURCE / "server/admin/openapi/openapi.json"
# A schema that several others use, such as that of a step, is followed only so far.
MOST_NESTED_KEYS = 4


@cache
def document(path: Path) -> Any:
    return json.loads(path.read_text())


def follow(file: Path, reference: str) -> tuple[Path, Any]:
    name, _, pointer = reference.partition("#")
    file = file.with_name(name) if name else file
    node = document(file)
    for key in pointer.split("/")[1:]:
        node = node[key]
    return file, node


def keys_of(file: Path, schema: Any, place: str, followed: tuple[str, ...] = ()) -> Iterator[str]:
    """Each key and each word that a JSON Schema allows, however it is split into definitions."""
    if not isinstance(schema, dict) or place.count(".") > MOST_NESTED_KEYS:
        return
    yield place
    if (reference := schema.get("$ref")) and reference not in followed:
        yield from keys_of(*follow(file, reference), place, (*followed, reference))
    yield from (f"{place} = {word}" for word in schema.get("enum", []))
    parts = [(f"{place}.{key}", part) for key, part in schema.get("properties", {}).items()]
    parts += [(f"{place}[]", schema.get("items")),
              (f"{place}.*", schema.get("additionalProperties"))]
    parts += [(f"{place}.*", part) for part in schema.get("patternProperties", {}).values()]
    parts += [(place, part) for key in ("allOf", "anyOf", "oneOf") for part in schema.get(key, [])]
    parts += [(place, schema.get(key)) for key in ("then", "else")]
    for inner_place, part in parts:
        yield from keys_of(file, part, inner_place, followed)


def game_keys() -> Iterator[str]:
    for file in (SOURCE / "schemas").glob("*.schema.json"):
        yield from keys_of(file, document(file), "key " + file.name.split(".")[0])


def resolved(node: Any) -> Any:
    return follow(OPENAPI, node["$ref"])[1] if "$ref" in node else node


def route(name: str, operation: Any, shared_parameters: list[Any]) -> Iterator[str]:
    for parameter in map(resolved, shared_parameters + operation.get("parameters", [])):
        yield f"{name} takes {parameter['name']}"
    for label, body in {"body": operation.get("requestBody", {}), **operation["responses"]}.items():
        for content in resolved(body).get("content", {}).values():
            yield from keys_of(OPENAPI, content.get("schema"), f"{name} {label} ")
        yield f"{name} {label}"


def routes() -> Iterator[str]:
    for path, item in document(OPENAPI)["paths"].items():
        for method in item.keys() & {"get", "post", "put", "patch", "delete"}:
            name = f"route {method.upper()} {path}"
            yield from route(name, item[method], item.get("parameters", []))


def flags(program: Path) -> Iterator[str]:
    for command in commands.read_program(program).family():
        for option in command.options:
            head = f"flag {program.name}: {' '.join([*command.words[1:], option.name])}"
            if option.value:
                yield f"{head} VALUE"
            if not option.needs_value:
                yield head
            yield from (f"{head} {choice}" for choice in option.choices)


def of_this_version(programs: Path) -> set[str]:
    """With the flags of those programs that have been built."""
    built = [programs / name for name in PROGRAM_NAMES if (programs / name).exists()]
    return {*game_keys(), *routes(), *(line for program in built for line in flags(program))}
