"""Small textures, each a function of u and v. Most are pale, for a material's colour to tint."""

import math
import struct
import zlib
from collections.abc import Callable

from gltf import steady
from space import Vec, mix, wave
from wardrobe.body import ramp
from wardrobe.mouth import LIP_TEXELS

Painter = Callable[[float, float], Vec]
WHITE = Vec(1, 1, 1)
SIGNATURE = b"\x89PNG\r\n\x1a\n"


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(size: int, painter: Painter) -> bytes:
    middles = [(index + 0.5) / size for index in range(size)]
    rows = [b"\0" + bytes(round(steady(min(max(part, 0), 1) * 255))
                          for u in middles for part in painter(u, v)) for v in middles]
    return (SIGNATURE + chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(b"".join(rows), 9)) + chunk(b"IEND", b""))


def uncompressed(file: bytes) -> bytes:
    """Versions of zlib pack the same pixels differently."""
    head, found, rest = file.partition(b"IDAT")
    if not file.startswith(SIGNATURE) or not found:
        return file
    return head[:-4] + zlib.decompressobj().decompress(rest)


def oval(u: float, v: float, centre: tuple[float, float], radii: tuple[float, float]) -> float:
    """Under 1 inside it."""
    return math.hypot((u - centre[0]) / radii[0], (v - centre[1]) / radii[1])


def iris(u: float, v: float) -> Vec:
    shade = mix(0.36, 1, ramp(v, 0.25, 0.8))
    shade *= 1 - 0.1 * wave(math.atan2(u - 0.5, v - 0.5) * 14 / math.tau) ** 2
    shade = mix(0.16, shade, ramp(oval(u, v, (0.5, 0.47), (0.19, 0.23)), 0.88, 1.08))
    return WHITE * mix(shade, 0.2, ramp(oval(u, v, (0.5, 0.5), (0.5, 0.5)), 0.78, 0.9))


def face(u: float, v: float) -> Vec:
    blush = ramp(oval(abs(u - 0.5), v, (0.26, 0.7), (0.14, 0.06)), 1.1, 0.1)
    nose = ramp(oval(u, v, (0.5, 0.722), (0.04, 0.014)), 1.2, 0.5)
    if oval(u, v, LIP_TEXELS, (0.06, 0.06)) < 1:
        return Vec(0.94, 0.7, 0.72)
    return WHITE.towards(Vec(1, 0.8, 0.8), blush * 0.55).towards(Vec(0.88, 0.7, 0.68), nose)


def face_shadow(u: float, v: float) -> Vec:
    """The fringe's, in points down the forehead."""
    edge = 0.3 + 0.1 * abs((u * 7 + 0.5) % 1 * 2 - 1) * ramp(abs(u - 0.5), 0, 0.05)
    return WHITE * ramp(v, edge - 0.01, edge + 0.01)


def hair(u: float, v: float) -> Vec:
    """One lock across, with a line down each edge and a ring of shine."""
    ridge = 1 - abs(2 * u - 1)
    reach = 0.006 + 0.024 * abs((u * 2.5) % 1 * 2 - 1) * ridge
    shine = ramp(abs(v - 0.2), reach + 0.006, reach - 0.002)
    line = ramp(ridge, 0.16, 0.04) * ramp(v, 0.1, 0.35)
    return (Vec(0.83, 0.82, 0.82).towards(Vec(0.76, 0.7, 0.78), ramp(v, 0.3, 0.9))
            .towards(WHITE, shine) * (1 - 0.25 * line))


def brocade(u: float, v: float) -> Vec:
    diamond = abs(u - 0.5) + abs(v - 0.5)
    lattice = ramp(abs(diamond - 0.5), 0.045, 0.02)
    star = ramp(math.sqrt(abs(u - 0.5)) + math.sqrt(abs(v - 0.5)), 0.52, 0.44)
    return WHITE * mix(0.8, 1, max(0.6 * lattice, star))


def engraving(u: float, v: float) -> Vec:
    """A normal map: overlapping plates, with a row of rivets."""
    def height(u: float, v: float) -> float:
        course = (v * 2 + 0.12 * wave(u)) % 1
        rivet = ramp(oval((u * 4) % 1, course, (0.5, 0.7), (0.16, 0.09)), 1, 0)
        return course * ramp(course, 1, 0.9) + 0.4 * rivet

    step = 1 / 128
    slope = Vec(height(u - step, v) - height(u + step, v),
                height(u, v + step) - height(u, v - step), 0.6)
    return (slope.unit() + WHITE) * 0.5


def ripples(u: float, v: float) -> Vec:
    """Bright veins that tile."""
    veins = (wave(2 * u + 0.22 * wave(2 * v + 0.1)) + wave(3 * v + 0.25 * wave(u + v))
             + 0.6 * wave(2 * u - 3 * v + 0.3))
    return WHITE * mix(0.68, 1, ramp(abs(veins), 0.7, 0))


def eddies(u: float, v: float) -> Vec:
    """A flow map: four whirls, which tile."""
    return Vec(0.5 + 0.45 * wave(u - 0.25) * wave(v), 0.5 - 0.45 * wave(u) * wave(v - 0.25), 0.5)


def textures() -> dict[str, bytes]:
    painters = {"iris": (64, iris), "face": (128, face), "face_shadow": (128, face_shadow),
                "hair": (128, hair), "brocade": (64, brocade), "engraving": (64, engraving),
                "ripples": (64, ripples), "eddies": (32, eddies)}
    return {name: png(size, painter) for name, (size, painter) in painters.items()}
