"""Agones's own swagger files and resource schemas, from a checkout named by AGONES_SOURCE."""

import functools
import json
import os
import re
from pathlib import Path

AGONES = Path(os.environ["AGONES_SOURCE"]) if os.environ.get("AGONES_SOURCE") else None


def tighten(schema):
    """Refuses unknown keys, which both Agones and Kubernetes would drop in silence."""
    schema = dict(schema)
    for key in ("properties", "definitions"):
        if key in schema:
            schema[key] = {name: tighten(part) for name, part in schema[key].items()}
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            schema[key] = tighten(schema[key])
    if "properties" in schema:
        schema.setdefault("additionalProperties", False)
    if schema.get("format") == "int64" and schema.get("type") == "string":
        schema["pattern"] = r"^-?\d+$"
    return schema


def validate(value, schema):
    import jsonschema
    jsonschema.Draft4Validator(tighten(schema)).validate(value)


@functools.cache
def operations():
    found = []
    for name in ("sdk", "beta"):
        swagger = json.loads((AGONES / f"sdks/swagger/{name}.swagger.json").read_text())
        for path, methods in swagger["paths"].items():
            pattern = re.sub(r"\{[^}]*\}", "[^/:]+", path)
            for method, operation in methods.items():
                found.append((method.upper(), pattern, operation, swagger["definitions"]))
    return found


def check_exchange(method, path, body, status, answer):
    matches = [each for each in operations() if each[0] == method and re.fullmatch(each[1], path)]
    assert len(matches) == 1, f"{method} {path} is not in the specification"
    _, _, operation, definitions = matches[0]
    bodies = [each for each in operation.get("parameters", []) if each["in"] == "body"]
    assert len(bodies) == (body is not None), f"{method} {path} has the wrong number of bodies"
    for parameter in bodies:
        # The generator lists the body's own name among the keys that the body requires.
        schema = {"definitions": definitions, **parameter["schema"]}
        if schema.get("required") == [parameter["name"]]:
            del schema["required"]
        validate(body, schema)
    if status == 200:
        validate(answer, {"definitions": definitions, **operation["responses"]["200"]["schema"]})


@functools.cache
def resource_schemas():
    import yaml
    with open(AGONES / "install/yaml/install.yaml", encoding="utf-8") as file:
        documents = list(yaml.load_all(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    return {
        (f"{each['spec']['group']}/{version['name']}", each["spec"]["names"]["kind"]):
            version["schema"]["openAPIV3Schema"]
        for each in documents if each and each["kind"] == "CustomResourceDefinition"
        for version in each["spec"]["versions"]
    }


def check_resource(resource):
    schema = resource_schemas()[resource["apiVersion"], resource["kind"]]
    validate(resource["spec"], schema["properties"]["spec"])
