"""Checks the looks against the wardrobe, those that no pawn wears yet included."""

import json
from collections.abc import Iterator
from pathlib import Path

from gltf import Json
from wardrobe.shapes import Shape

MAX_TRIANGLES = 5600


def materials_of(shape: Shape) -> list[str]:
    """One for each triangle."""
    return [material for patch in shape for material, _ in patch.triangles]


def nodes_of(looks: Json, name: str) -> set[str]:
    look = looks[name]
    inherited = nodes_of(looks, look["extends"]) if "extends" in look else set()
    return (inherited | set(look.get("nodes", []))) - set(look.get("without", []))


def wears_wardrobe(looks: Json, name: str) -> bool:
    look = looks[name]
    if "model" in look or "extends" not in look:
        return str(look.get("model", "")).endswith("wardrobe.glb")
    return wears_wardrobe(looks, look["extends"])


def textured_materials(art: Path) -> set[str]:
    materials = json.loads((art / "materials.json").read_text())
    return {name for name, keys in materials.items() if ".png" in json.dumps(keys)}


def faults(art: Path, wardrobe: dict[str, Shape]) -> Iterator[str]:
    materials = json.loads((art / "materials.json").read_text())
    for node, shape in wardrobe.items():
        for material in sorted(set(materials_of(shape)) - materials.keys()):
            yield f'materials.json has no "{material}", which {node} is made of'
    looks = json.loads((art / "looks.json").read_text())["looks"]
    for name in filter(lambda name: wears_wardrobe(looks, name), looks):
        nodes = nodes_of(looks, name)
        for node in sorted(nodes - wardrobe.keys()):
            yield f'looks.json: {name} wears "{node}", which is not in the wardrobe'
        triangles = sum(len(materials_of(wardrobe[node])) for node in nodes & wardrobe.keys())
        if triangles > MAX_TRIANGLES:
            yield f"looks.json: {name} has {triangles} triangles, and may have {MAX_TRIANGLES}"
