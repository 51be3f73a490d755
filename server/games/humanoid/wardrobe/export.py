"""Writes shapes as a binary glTF file, with a node for each."""

from collections.abc import Sequence

from gltf import (INDICES, VERTICES, Buffer, Json, bone_node, container, influences, numbered,
                  rounded, skin, steady)
from space import Vec
from wardrobe.bones import ALL_BONES
from wardrobe.shapes import Patch, Shape

Vertex = tuple[Sequence[float], ...]
ATTRIBUTES = [("POSITION", "f"), ("NORMAL", "f"), ("TEXCOORD_0", "f"), ("JOINTS_0", "B"),
              ("WEIGHTS_0", "B")]
UV = 2
NODES = numbered(ALL_BONES)
POSITION_DIGITS = 5  # the layers of a face are under a millimetre apart


def vertices_of(patch: Patch, morphs: list[str]) -> list[Vertex]:
    """Each has its attributes in order, and then how far each morph moves it."""
    return [(rounded(point, POSITION_DIGITS), rounded(patch.normals[index]),
             tuple(round(steady(part), 4) + 0.0 for part in patch.uvs[index]),
             *(influences(patch.weights[index], NODES) if patch.weights else ()),
             *(rounded(patch.morphs[name][index] if name in patch.morphs else Vec(),
                       POSITION_DIGITS) for name in morphs))
            for index, point in enumerate(patch.points)]


def primitive(buffer: Buffer, corners: list[Vertex], morph_count: int, has_uvs: bool) -> Json:
    layout = ATTRIBUTES
    if not has_uvs:
        layout = ATTRIBUTES[:UV] + ATTRIBUTES[UV + 1:]
        corners = [corner[:UV] + corner[UV + 1:] for corner in corners]
    numbers = {vertex: number for number, vertex in enumerate(dict.fromkeys(corners))}
    columns = list(zip(*numbers))
    own, moves = columns[:len(columns) - morph_count], columns[len(columns) - morph_count:]
    attributes = {name: buffer.add(code, column, VERTICES, bounded=name == "POSITION",
                                   normalized=name == "WEIGHTS_0")
                  for (name, code), column in zip(layout, own)}
    targets = [{"POSITION": buffer.add_moves(move)} for move in moves]
    indices = buffer.add("H", [[numbers[corner]] for corner in corners], INDICES)
    return {"attributes": attributes, "indices": indices} | ({"targets": targets} if moves else {})


def mesh(buffer: Buffer, shape: Shape, materials: list[str], textured: set[str]) -> Json:
    morphs = list(dict.fromkeys(name for patch in shape for name in patch.morphs))
    corners: dict[str, list[Vertex]] = {}
    for patch in shape:
        vertices = vertices_of(patch, morphs)
        for material, indices in patch.triangles:
            corners.setdefault(material, []).extend(vertices[index] for index in indices)
    primitives = [primitive(buffer, each, len(morphs), material in textured)
                  | {"material": materials.index(material)} for material, each in corners.items()]
    return {"primitives": primitives} | ({"extras": {"targetNames": morphs}} if morphs else {})


def model(shapes: dict[str, Shape], textured: set[str]) -> bytes:
    """It has the wardrobe's skeleton if the shapes are skinned.

    Its materials are only names. To keep it small, only the `textured` ones get UVs.
    """
    patches = [patch for shape in shapes.values() for patch in shape]
    materials = sorted({triangle.material for patch in patches for triangle in patch.triangles})
    buffer = Buffer()
    rigged = bool(patches[0].weights)
    bones = [bone_node(name, ALL_BONES) for name in ALL_BONES if rigged]
    nodes = [{"name": name, "mesh": index} | ({"skin": 0} if rigged else {})
             for index, name in enumerate(shapes)]
    roots = [NODES["root"]] * rigged + [len(bones) + index for index in range(len(nodes))]
    return container(buffer, {
        "scenes": [{"nodes": roots}],
        "nodes": bones + nodes,
        "materials": [{"name": name} for name in materials],
        "meshes": [mesh(buffer, shape, materials, textured) for shape in shapes.values()],
    } | ({"skins": [skin(buffer, ALL_BONES)]} if rigged else {}))
