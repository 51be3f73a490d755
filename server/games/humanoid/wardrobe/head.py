"""What all heads share: the jaw with its mouth, the nose, the ears and the neck."""

from dataclasses import replace

from space import LEFT, Vec
from wardrobe.body import NECK, spine_skin
from wardrobe.eyes import faces
from wardrobe.mouth import lower_head
from wardrobe.shapes import Shape, bent, mapped, paired, sheet, skinned, tube
from wardrobe.skull import HEAD, as_face, enlarged, whole


def nose() -> Shape:
    """It keeps some of its own normals, so that light from the side shades it."""
    # From the bridge down: a height, a half width, and how far it stands out.
    sections = [(1.596, 0.004, -0.001), (1.577, 0.007, 0.0055), (1.564, 0.0105, 0.0125),
                (1.5585, 0.0105, 0.0105), (1.5535, 0.005, -0.001)]
    shape = sheet("face", whole([[HEAD.front(0, y, lift), HEAD.front(0.45 * half, y, 0.7 * lift),
                                  HEAD.front(half, y, -0.001)] for y, half, lift in sections]))
    softened = bent(shape, lambda _: Vec(0, 0.3, 1), 0.45)
    return [replace(painted, normals=patch.normals)
            for painted, patch in zip(as_face(shape), softened)]


def head() -> Shape:
    ear = tube("skin", [Vec(0.109, 1.618, -0.004), Vec(0.111, 1.605, -0.004),
                        Vec(0.104, 1.575, 0.002), Vec(0.092, 1.562, 0.008)],
               [0, 0.017, 0.013, 0], 4, 0.5, LEFT + Vec(0, 0, 0.6))
    # The chin's shadow is the forehead's, borrowed from the face's texture.
    neck = mapped(sheet("face", NECK.wrap(1.56, 1.43, 8)),
                  lambda point: (0.5, 0.3 + 2 * (1.468 + 0.5 * abs(point.x) - point.y)))
    above_neck = enlarged(lower_head() + nose() + paired(ear))
    return skinned(above_neck, "head") + skinned(neck, spine_skin)


def heads() -> dict[str, Shape]:
    return {"head": head()} | faces()
