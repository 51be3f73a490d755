"""A small skinned model with bones of its own, and clips that loop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gltf import INDICES, VERTICES, Buffer, Json, container, linear_colour, rotation_rows, rounded
from space import Vec, euler

KEYS = 16
WHITE = "#ffffff"


@dataclass(frozen=True)
class Posture:
    shift: Vec  # of the first bone
    angles: dict[str, Vec]


@dataclass(frozen=True)
class Loop:
    seconds: float
    posture: Callable[[float], Posture]  # from a phase between 0 and 1


@dataclass
class Corner:
    position: Vec
    bone: int
    colour: str
    normal: Vec = Vec()


@dataclass
class Material:
    corners: list[Corner] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)


class Puppet:
    def __init__(self) -> None:
        self.bones: dict[str, tuple[str, Vec]] = {}
        self.materials: dict[str, Material] = {}

    def bone(self, name: str, parent: str, place: Vec) -> None:
        self.bones[name] = (parent, place)

    def surface(self, material: str, points: Sequence[tuple[str, Vec]],
                triangles: Sequence[tuple[int, int, int]], colour: str = WHITE) -> None:
        """A smooth surface, each of whose points follows one bone."""
        target = self.materials.setdefault(material, Material())
        corners = [Corner(place, list(self.bones).index(bone), colour) for bone, place in points]
        for triangle in triangles:
            first, second, third = (corners[index].position for index in triangle)
            for index in triangle:
                corners[index].normal += (second - first).cross(third - first)
                target.indices.append(len(target.corners) + index)
        target.corners += corners

    def tube(self, material: str, rings: Sequence[tuple[str, Sequence[Vec]]],
             colour: str = WHITE) -> None:
        """Joins rings that run anticlockwise, seen from the last. One of a single point caps it."""
        sides = max(len(ring) for _, ring in rings)
        triangles, start = [], 0
        for (_, lower), (_, upper) in zip(rings, rings[1:]):
            for side in range(sides):
                here, there = (start + (side + step) % len(lower) for step in (0, 1))
                above, beyond = (start + len(lower) + (side + step) % len(upper) for step in (0, 1))
                triangles += [(here, there, beyond), (here, beyond, above)]
            start += len(lower)
        self.surface(material, [(bone, place) for bone, ring in rings for place in ring],
                     [triangle for triangle in triangles if len(set(triangle)) == 3], colour)

    def offset(self, name: str) -> Vec:
        parent, place = self.bones[name]
        return place - self.bones[parent][1] if parent else place

    def node(self, name: str) -> Json:
        children = [index for index, (parent, _) in enumerate(self.bones.values())
                    if parent == name]
        return ({"name": name, "translation": rounded(self.offset(name))}
                | ({"children": children} if children else {}))

    def animation(self, buffer: Buffer, name: str, loop: Loop) -> Json:
        postures = [loop.posture(key % KEYS / KEYS) for key in range(KEYS + 1)]
        times = buffer.add("f", [[loop.seconds * key / KEYS] for key in range(KEYS + 1)],
                           bounded=True)
        root = self.offset(next(iter(self.bones)))
        tracks = [(0, "translation",
                   buffer.add("f", [rounded(root + posture.shift) for posture in postures]))]
        for bone in postures[0].angles:
            turns = rotation_rows([euler(posture.angles[bone]) for posture in postures])
            tracks.append((list(self.bones).index(bone), "rotation",
                           buffer.add("h", turns, normalized=True)))
        return {"name": name,
                "samplers": [{"input": times, "output": output} for _, _, output in tracks],
                "channels": [{"sampler": index, "target": {"node": node, "path": path}}
                             for index, (node, path, _) in enumerate(tracks)]}

    def glb(self, loops: dict[str, Loop]) -> bytes:
        buffer = Buffer()
        binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *rounded(place * -1), 1)
                 for _, place in self.bones.values()]
        return container(buffer, {
            "scenes": [{"nodes": [0, len(self.bones)]}],
            "nodes": [*map(self.node, self.bones), {"name": "body", "mesh": 0, "skin": 0}],
            "materials": [{"name": name, "pbrMetallicRoughness": {"metallicFactor": 0}}
                          for name in self.materials],
            "meshes": [{"primitives": [part(buffer, material, index) for index, material
                                       in enumerate(self.materials.values())]}],
            "skins": [{"joints": list(range(len(self.bones))),
                       "inverseBindMatrices": buffer.add("f", binds)}],
            "animations": [self.animation(buffer, name, loop) for name, loop in loops.items()],
        })


def part(buffer: Buffer, material: Material, index: int) -> Json:
    def column(code: str, row: Callable[[Corner], Sequence[float]], **options: bool) -> int:
        return buffer.add(code, list(map(row, material.corners)), VERTICES, **options)

    attributes = {
        "POSITION": column("f", lambda corner: rounded(corner.position), bounded=True),
        "NORMAL": column("f", lambda corner: rounded(corner.normal.unit())),
        "COLOR_0": column("B", lambda corner: linear_colour(corner.colour), normalized=True),
        "JOINTS_0": column("B", lambda corner: (corner.bone, 0, 0, 0)),
        "WEIGHTS_0": column("B", lambda _: (255, 0, 0, 0), normalized=True)}
    return {"attributes": attributes, "material": index,
            "indices": buffer.add("H", [[corner] for corner in material.indices], INDICES)}
