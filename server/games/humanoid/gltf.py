"""Writes the figure and its clips as a binary glTF file."""

import json
import struct
from collections.abc import Sequence
from typing import Any

from mesh import Face, Weights
from skeleton import BONES, REST, Bone, Frame, rest_position
from space import Quat, Vec

Json = dict[str, Any]
Rows = Sequence[Sequence[float]]

COMPONENTS = {"B": 5121, "h": 5122, "H": 5123, "f": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTICES, INDICES = 34962, 34963
SPARSE_BYTES = 60  # what describing a sparse accessor costs beyond a plain one


def numbered(bones: dict[str, Bone]) -> dict[str, int]:
    return {name: index for index, name in enumerate(bones)}


NODES = numbered(BONES)


def steady(number: float) -> float:
    """Without the last bits, in which maths libraries differ.

    They would decide how a tie is rounded, and round angles make ties: 32767 sin 30 is one.
    """
    return round(number, 9)


def rounded(vector: Vec, digits: int = 4) -> tuple[float, ...]:
    """Adding 0 clears a -0."""
    return tuple(round(steady(part), digits) + 0.0 for part in vector)


def bounds(rows: Rows) -> Json:
    columns = list(zip(*rows))
    return {"min": list(map(min, columns)), "max": list(map(max, columns))}


class Buffer:
    """Its first view holds all that is not the mesh. Equal arrays are stored once."""

    def __init__(self) -> None:
        self.views = [bytearray()]
        self.targets = [0]
        self.accessors: list[Json] = []
        self.known: dict[tuple[str, int, bytes], int] = {}

    def add(self, code: str, rows: Rows, target: int = 0, bounded: bool = False,
            normalized: bool = False) -> int:
        layout = struct.Struct(f"<{len(rows[0])}{code}")
        data = b"".join(layout.pack(*row) for row in rows)
        identity = (layout.format, target, data)
        if identity in self.known:
            return self.known[identity]
        if target:
            self.views.append(bytearray())
            self.targets.append(target)
        view = len(self.views) - 1 if target else 0
        accessor = {"bufferView": view, "byteOffset": len(self.views[view]), "count": len(rows),
                    "componentType": COMPONENTS[code], "type": TYPES[len(rows[0])]}
        if bounded:
            accessor |= bounds(list(layout.iter_unpack(data)))
        if normalized:
            accessor["normalized"] = True
        self.views[view] += data
        self.known[identity] = len(self.accessors)
        self.accessors.append(accessor)
        return self.known[identity]

    def add_moves(self, rows: Rows) -> int:
        """For a morph target: only the vertices that move are stored."""
        moving = [index for index, row in enumerate(rows) if any(row)]
        if len(moving) * 14 + SPARSE_BYTES > len(rows) * 12 and moving:
            return self.add("f", rows, VERTICES, bounded=True)
        indices = padded(struct.pack(f"<{len(moving)}H", *moving), b"\0")
        values = b"".join(struct.pack("<3f", *rows[index]) for index in moving)
        identity = ("sparse", len(rows), indices + values)
        if identity not in self.known:
            accessor = {"count": len(rows), "componentType": COMPONENTS["f"], "type": "VEC3",
                        **bounds(rows)}
            if moving:
                accessor["sparse"] = {
                    "count": len(moving),
                    "indices": self.appended(indices) | {"componentType": COMPONENTS["H"]},
                    "values": self.appended(values)}
            self.known[identity] = len(self.accessors)
            self.accessors.append(accessor)
        return self.known[identity]

    def appended(self, data: bytes) -> Json:
        self.views[0] += data
        return {"bufferView": 0, "byteOffset": len(self.views[0]) - len(data)}

    def finish(self) -> tuple[Json, bytes]:
        data, views = b"", []
        for view, target in zip(self.views, self.targets):
            views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(view)}
                         | ({"target": target} if target else {}))
            data += padded(bytes(view), b"\0")
        return {"accessors": self.accessors, "bufferViews": views,
                "buffers": [{"byteLength": len(data)}]}, data


def padded(data: bytes, filler: bytes) -> bytes:
    return data + filler * (-len(data) % 4)


def linear_colour(colour: str) -> tuple[int, ...]:
    parts = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    linear = [part / 12.92 if part < 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return (*(round(part * 255) for part in linear), 255)


def influences(weights: Weights,
               nodes: dict[str, int] = NODES) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The four strongest joints, and weights that sum to exactly 255."""
    pairs = sorted(((round(weight * 255), nodes[name]) for name, weight in weights.items()
                    if weight > 0.002), reverse=True)[:4]
    shares, joints = zip(*(pairs + [(0, 0)] * (4 - len(pairs))))
    return joints, (255 - sum(shares[1:]), *shares[1:])


def primitive(buffer: Buffer, faces: list[Face]) -> Json:
    vertices: list[tuple[Sequence[float], ...]] = []
    indices = []
    for face in faces:
        first = len(vertices)
        vertices += [(rounded(corner.position), rounded(face.normal()), linear_colour(face.colour),
                      *influences(corner.weights)) for corner in face.corners]
        for second in range(first + 1, len(vertices) - 1):
            indices += [[first], [second], [second + 1]]
    positions, normals, colours, joints, weights = zip(*vertices)
    attributes = {"POSITION": buffer.add("f", positions, VERTICES, bounded=True),
                  "NORMAL": buffer.add("f", normals, VERTICES),
                  "COLOR_0": buffer.add("B", colours, VERTICES, normalized=True),
                  "JOINTS_0": buffer.add("B", joints, VERTICES),
                  "WEIGHTS_0": buffer.add("B", weights, VERTICES, normalized=True)}
    return {"attributes": attributes, "indices": buffer.add("H", indices, INDICES), "material": 0}


def rotation_rows(rotations: list[Quat]) -> Rows:
    rows, previous = [], Quat()
    for rotation in rotations:
        previous = rotation.near(previous)
        rows.append(tuple(round(steady(part) * 32767) for part in previous))
    return rows


def animation(buffer: Buffer, name: str, keys: list[tuple[float, Frame]]) -> Json:
    times = buffer.add("f", [[round(time, 5)] for time, _ in keys], bounded=True)
    outputs = {}
    for bone, node in NODES.items():
        positions = [rounded(frame[bone].position) for _, frame in keys]
        if set(positions) != {rounded(REST[bone].position)}:
            outputs[node, "translation"] = buffer.add("f", positions)
        rotations = rotation_rows([frame[bone].rotation for _, frame in keys])
        if set(rotations) != {(0, 0, 0, 32767)}:
            outputs[node, "rotation"] = buffer.add("h", rotations, normalized=True)
    return {"name": name,
            "samplers": [{"input": times, "output": output} for output in outputs.values()],
            "channels": [{"sampler": index, "target": {"node": node, "path": path}}
                         for index, (node, path) in enumerate(outputs)]}


def bone_node(name: str, bones: dict[str, Bone] = BONES) -> Json:
    children = [index for index, bone in enumerate(bones.values()) if bone.parent == name]
    node = {"name": name, "translation": rounded(bones[name].offset)}
    return node | {"children": children} if children else node


def skin(buffer: Buffer, bones: dict[str, Bone] = BONES) -> Json:
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *rounded(rest_position(name, bones) * -1), 1)
             for name in bones]
    return {"joints": list(range(len(bones))), "inverseBindMatrices": buffer.add("f", binds)}


def container(buffer: Buffer, document: Json) -> bytes:
    tables, data = buffer.finish()
    heading = {"asset": {"version": "2.0", "generator": "Riposte's server/games/humanoid"},
               "scene": 0}
    text = padded(json.dumps(heading | document | tables, separators=(",", ":")).encode(), b" ")
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", len(data), b"BIN") + data)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def glb(faces: list[Face], clips: dict[str, list[tuple[float, Frame]]]) -> bytes:
    buffer = Buffer()
    return container(buffer, {
        "scenes": [{"nodes": [NODES["root"], len(NODES)]}],
        "nodes": [*map(bone_node, BONES), {"name": "figure", "mesh": 0, "skin": 0}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
        "meshes": [{"primitives": [primitive(buffer, faces)]}],
        "skins": [skin(buffer)],
        "animations": [animation(buffer, name, keys) for name, keys in clips.items()],
    })


def glb_without_figure(clips: dict[str, list[tuple[float, Frame]]]) -> bytes:
    buffer = Buffer()
    return container(buffer, {
        "scenes": [{"nodes": [NODES["root"]]}],
        "nodes": [*map(bone_node, BONES)],
        "animations": [animation(buffer, name, keys) for name, keys in clips.items()],
    })
