"""Smooth, textured shapes. All are made of sheets: grids of points."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mesh import Weights
from space import FORWARD, UP, Quat, Vec, mix

Grid = list[list[Vec]]
Paint = str | Callable[[int, int], str]  # a material, or one for each row and column of cells
Skin = Callable[[Vec], Weights]


class Triangle(NamedTuple):
    material: str
    corners: tuple[int, ...]


@dataclass(frozen=True)
class Patch:
    """All but `triangles` has an entry for each vertex."""

    triangles: list[Triangle]
    points: list[Vec]
    normals: list[Vec]
    uvs: list[tuple[float, float]]
    weights: list[Weights] = field(default_factory=list)
    morphs: dict[str, list[Vec]] = field(default_factory=dict)  # how far each moves it


Shape = list[Patch]


def shares(steps: int) -> list[float]:
    return [step / steps for step in range(steps + 1)]


def bearing(degrees: float) -> Vec:
    """Forwards at 0, and to the left at 90."""
    return Vec(math.sin(math.radians(degrees)), 0, math.cos(math.radians(degrees)))


def area_of(points: list[Vec], triangle: Triangle) -> Vec:
    first, second, third = (points[corner] for corner in triangle.corners)
    return (second - first).cross(third - first)


def smooth_normals(points: list[Vec], triangles: list[Triangle]) -> list[Vec]:
    """Vertices in one place share a normal, so that seams do not show."""
    places = [(round(point.x, 6), round(point.y, 6), round(point.z, 6)) for point in points]
    sums = dict.fromkeys(places, Vec())
    for triangle in triangles:
        facing = area_of(points, triangle).unit()
        for corner in triangle.corners:
            sums[places[corner]] += facing
    return [sums[place].unit() if sums[place].length() > 1e-6 else UP for place in places]


def sheet(paint: Paint, grid: Grid) -> Shape:
    """Seen from outside, rows are listed downwards and run to the right, as in its texture."""
    rows, columns = len(grid), len(grid[0])
    points = [point for row in grid for point in row]
    triangles = []
    for row in range(rows - 1):
        for column in range(columns - 1):
            material = paint if isinstance(paint, str) else paint(row, column)
            top = row * columns + column
            low = top + columns
            triangles += [Triangle(material, (top, low, low + 1)),
                          Triangle(material, (top, low + 1, top + 1))]
    triangles = [each for each in triangles if area_of(points, each).length() > 1e-9]
    uvs = [(u, v) for v in shares(rows - 1) for u in shares(columns - 1)]
    return [Patch(triangles, points, smooth_normals(points, triangles), uvs)]


def inset(edge: Vec, inner: Vec, width: float) -> Vec:
    return edge.towards(inner, min(width / max((inner - edge).length(), 1e-6), 0.8))


def trimmed(material: str, trim: str, grid: Grid, width: float, sides: bool = False) -> Shape:
    """A sheet with a border along its bottom, and perhaps along its sides."""
    grid = [*grid[:-1], [inset(*pair, width) for pair in zip(grid[-1], grid[-2])], grid[-1]]
    if sides:
        grid = [[row[0], inset(row[0], row[1], width), *row[1:-1], inset(row[-1], row[-2], width),
                 row[-1]] for row in grid]

    def paint(row: int, column: int) -> str:
        on_border = row == len(grid) - 2 or (sides and column in (0, len(grid[0]) - 2))
        return trim if on_border else material

    return sheet(paint, grid)


def tube(paint: Paint, path: Sequence[Vec], radii: Sequence[float], sides: int = 6,
         flat: float = 1, front: Vec = FORWARD) -> Shape:
    """It is `flat` times as thick towards `front` as it is wide."""
    grid = []
    for index, (centre, radius) in enumerate(zip(path, radii, strict=True)):
        along = (path[min(index + 1, len(path) - 1)] - path[max(index - 1, 0)]).unit()
        front = (front - along * front.dot(along)).unit()
        across = front.cross(along)
        ways = [bearing(360 * share) for share in shares(sides)]
        grid.append([centre + (across * way.x + front * (way.z * flat)) * radius for way in ways])
    return sheet(paint, grid)


def curved(path: Sequence[Vec], radii: Sequence[float]) -> tuple[list[Vec], list[float]]:
    """A tube's path and radii, with every corner cut."""
    cuts = [(index, other) for index in range(1, len(path) - 1) for other in (index - 1, index + 1)]
    return ([path[0], *(path[index].towards(path[other], 0.27) for index, other in cuts), path[-1]],
            [radii[0], *(mix(radii[index], radii[other], 0.27) for index, other in cuts),
             radii[-1]])


def lathe(steps: Sequence[tuple[float, float, str]], sides: int = 8) -> Shape:
    """Around the y axis, from the top: a height, a radius, and the material from there on."""
    grid = [[bearing(360 * share) * radius + UP * y for share in shares(sides)]
            for y, radius, _ in steps]
    return sheet(lambda row, _: steps[row][2], grid)


def ball(material: str, radius: float, sides: int = 6, rows: int = 4) -> Shape:
    ways = [bearing(180 * share) * radius for share in shares(rows)]
    return lathe([(way.z, way.x, material) for way in ways], sides)


def gem(material: str, size: Vec) -> Shape:
    return faceted(scaled(ball(material, 1, 4, 2), size))


def plate(material: str, outline: Sequence[tuple[float, float]], thickness: float) -> Shape:
    """An outline in x and y, anticlockwise, that thickens to its middle."""
    rim = [Vec(x, y, 0) for x, y in (*outline, outline[0])]
    middle = sum(rim[1:], Vec()) * (1 / len(outline))
    front, back = ([middle + FORWARD * (way * thickness / 2)] * len(rim) for way in (1, -1))
    return sheet(material, [front, rim]) + sheet(material, [rim, back])


def faceted(shape: Shape) -> Shape:
    """With a crease at every edge. It must not be skinned yet."""
    def split(patch: Patch) -> Patch:
        corners = [corner for triangle in patch.triangles for corner in triangle.corners]
        return Patch([Triangle(triangle.material, (3 * index, 3 * index + 1, 3 * index + 2))
                      for index, triangle in enumerate(patch.triangles)],
                     [patch.points[corner] for corner in corners],
                     [area_of(patch.points, triangle).unit()
                      for triangle in patch.triangles for _ in range(3)],
                     [patch.uvs[corner] for corner in corners])
    return [split(patch) for patch in shape]


def placed(shape: Shape, at: Vec = Vec(), turned: Quat = Quat()) -> Shape:
    return [replace(patch, points=[at + turned.turn(point) for point in patch.points],
                    normals=[turned.turn(normal) for normal in patch.normals]) for patch in shape]


def scaled(shape: Shape, by: Vec) -> Shape:
    return [replace(patch, points=[Vec(p.x * by.x, p.y * by.y, p.z * by.z) for p in patch.points],
                    normals=[Vec(n.x / by.x, n.y / by.y, n.z / by.z).unit() for n in patch.normals])
            for patch in shape]


def bent(shape: Shape, ideal: Callable[[Vec], Vec], share: float = 1) -> Shape:
    """With the normals of a simpler form, so that the edge of a toon shadow is one clean line."""
    return [replace(patch, normals=[normal.towards(ideal(point).unit(), share).unit()
                                    for point, normal in zip(patch.points, patch.normals)])
            for patch in shape]


def mapped(shape: Shape, uv_of: Callable[[Vec], tuple[float, float]]) -> Shape:
    return [replace(patch, uvs=[uv_of(point) for point in patch.points]) for patch in shape]


def tiled(shape: Shape, across: float, down: float) -> Shape:
    return [replace(patch, uvs=[(u * across, v * down) for u, v in patch.uvs]) for patch in shape]


def skinned(shape: Shape, skin: Skin | str) -> Shape:
    """A name binds it rigidly to that bone."""
    return [replace(patch, weights=[{skin: 1} if isinstance(skin, str) else skin(point)
                                    for point in patch.points]) for patch in shape]


def mirrored(shape: Shape) -> Shape:
    """What was made for the left side, on the right."""
    return [replace(patch,
                    triangles=[Triangle(material, corners[::-1])
                               for material, corners in patch.triangles],
                    points=[point.sided(-1) for point in patch.points],
                    normals=[normal.sided(-1) for normal in patch.normals],
                    weights=[{bone.replace("left", "right"): share for bone, share in each.items()}
                             for each in patch.weights]) for patch in shape]


def paired(shape: Shape) -> Shape:
    return shape + mirrored(shape)
