"""The insects and the colossus. They have no rigs, and are built around their pawns' hit boxes.

The morph `wind_up` is the pose that warns of an attack. A part that breaks has a morph that
shrinks it to nothing.
"""

from collections.abc import Callable
from dataclasses import replace

from space import FORWARD, LEFT, UP, Vec, about
from wardrobe.shapes import Shape, ball, faceted, gem, lathe, paired, placed, plate, scaled, tube

Move = Callable[[Vec], Vec]  # where a point goes


def morphing(shape: Shape, names: list[str], **moves: Move) -> Shape:
    """It has every morph that is named, and is still in those without a move."""
    return [replace(patch, morphs={
        name: [moves[name](point) - point if name in moves else Vec() for point in patch.points]
        for name in names}) for patch in shape]


def egg(material: str, at: Vec, size: Vec, sides: int = 7) -> Shape:
    return placed(scaled(ball(material, 1, sides, 4), size), at)


def spike(material: str, path: list[Vec], radius: float) -> Shape:
    last = len(path) - 1
    radii = [radius * (1 - (index / last) ** 2) for index in range(last + 1)]
    return tube(material, path, radii, 3)


def legs(height: float, spread: float, places: tuple[float, ...] = (0.2, 0.05, -0.1)) -> Shape:
    return paired([patch for z in places for patch in spike("under", [
        Vec(0.12, height, z), Vec(0.6 * spread, height * 1.3, 3 * z - 0.1),
        Vec(spread, 0, 4 * z - 0.15)], 0.05)])


def head(at: Vec, radius: float) -> Shape:
    eye = placed(gem("ember", Vec(1, 1, 1) * (0.42 * radius)), at + Vec(0.6, 0.35, 0.6) * radius)
    jaw = spike("bone", [at + way * radius for way in
                         (Vec(0.5, -0.4, 0.5), Vec(0.7, -0.6, 1.4), Vec(0.1, -0.6, 2))], radius / 4)
    return egg("hide", at, Vec(1, 0.9, 1) * radius) + paired(eye + jaw)


def rearing(shape: Shape, shell: Shape | None = None) -> Shape:
    """It tips back about its hind feet. The shell is a part that breaks."""
    def rear(point: Vec) -> Vec:
        pivot = Vec(0, 0, -0.5)
        return pivot + about(LEFT, -28).turn(point - pivot)
    names = ["wind_up"] + ["no_shell"] * bool(shell)
    return (morphing(shape, names, wind_up=rear)
            + morphing(shell or [], names, wind_up=rear, no_shell=lambda _: Vec(0, 0.7, 0)))


def ant(abdomen: Shape) -> Shape:
    return (egg("hide", Vec(0, 0.42, 0.08), Vec(0.22, 0.22, 0.36)) + abdomen
            + head(Vec(0, 0.47, 0.55), 0.2) + legs(0.42, 0.78))


def insects() -> dict[str, Shape]:
    crawler = ant(egg("cloth", Vec(0, 0.52, -0.52), Vec(0.33, 0.32, 0.4)))
    spitter = ant(egg("cloth", Vec(0, 0.8, -0.5), Vec(0.36, 0.42, 0.36)) + spike(
        "bone", [Vec(0, 1.1, -0.5), Vec(0, 1.35, -0.35), Vec(0, 1.3, 0)], 0.1))
    puffer = (egg("cloth", Vec(0, 0.75, -0.2), Vec(0.65, 0.65, 0.68), 10)
              + head(Vec(0, 0.42, 0.58), 0.2) + legs(0.3, 0.9))
    wing = placed(plate("linen", [(0, 0), (0.6, -0.14), (0.85, 0), (0.6, 0.14)], 0.02),
                  Vec(0.1, 1.48, 0.05), about(FORWARD, 25) * about(LEFT, 70))
    wasp = (egg("hide", Vec(0, 1.3, 0.08), Vec(0.2, 0.2, 0.26)) + head(Vec(0, 1.38, 0.42), 0.17)
            + egg("cloth", Vec(0, 1.08, -0.36), Vec(0.24, 0.26, 0.34)) + paired(wing)
            + spike("bone", [Vec(0, 0.95, -0.5), Vec(0, 0.7, -0.45), Vec(0, 0.6, -0.2)], 0.07))
    scarab = (egg("skin", Vec(0, 0.6, -0.2), Vec(0.48, 0.42, 0.8)) + legs(0.4, 0.95)
              + head(Vec(0, 0.5, 0.8), 0.24)
              + spike("bone", [Vec(0, 0.6, 0.85), Vec(0, 0.85, 1.25), Vec(0, 1.4, 1.2)], 0.14))
    shell = faceted(egg("cloth", Vec(0, 0.74, 0.05), Vec(0.64, 0.58, 0.8)))
    scythe = (spike("hide", [Vec(0.2, 1.65, 0.25), Vec(0.4, 1.25, 0.5), Vec(0.4, 1.8, 0.85)], 0.1)
              + spike("bone", [Vec(0.4, 1.8, 0.8), Vec(0.4, 1.55, 1.25), Vec(0.35, 0.8, 1.3)], 0.1))
    mantis = (tube("hide", [Vec(0, 0.8, -0.05), Vec(0, 1.6, 0.2), Vec(0, 1.95, 0.35)],
                   [0.22, 0.24, 0.08])
              + egg("cloth", Vec(0, 0.85, -0.5), Vec(0.3, 0.28, 0.62)) + paired(scythe)
              + head(Vec(0, 2, 0.42), 0.22) + legs(0.85, 0.8, (0.1, -0.12)))
    return {"crawler": rearing(crawler), "mite": rearing(scaled(crawler, Vec(0.6, 0.6, 0.6))),
            "spitter": rearing(spitter), "puffer": rearing(puffer), "wasp": rearing(wasp),
            "scarab": rearing(scarab, shell), "mantis": rearing(mantis)}


def colossus() -> Shape:
    names = ["wind_up", "no_left_fist", "no_right_fist", "no_mask"]
    trunk = faceted(lathe([(3.1, 0, "cloth"), (3, 0.8, "cloth"), (2.55, 1, "gold"),
                           (2.4, 0.92, "cloth"), (1.3, 0.62, "gold"), (1.15, 0.66, "cloth"),
                           (0.25, 0, "cloth")], 7))
    shoulder = placed(gem("cloth", Vec(0.55, 0.6, 0.55)), Vec(1.15, 2.75, 0.1))
    face = Vec(0, 3.5, 0.35)
    cores = (egg("ember", Vec(0, 1.7, -0.65), Vec(0.4, 0.4, 0.4))
             + egg("ember", face, Vec(0.36, 0.4, 0.34)))
    horn = spike("gold", [Vec(0.35, 0.3, 0), Vec(0.8, 0.55, 0), Vec(0.7, 1.15, -0.1)], 0.16)
    eye = placed(gem("magic", Vec(0.17, 0.08, 0.1)), Vec(0.2, 0.06, 0.46), about(FORWARD, 20))
    mask = placed(faceted(egg("bone", Vec(), Vec(0.55, 0.66, 0.55), 6)) + paired(horn + eye), face)
    shape = (morphing(trunk + paired(shoulder) + cores, names)
             + morphing(mask, names, no_mask=lambda _: face))
    for name, side in (("no_left_fist", 1), ("no_right_fist", -1)):
        palm = Vec(1.35 * side, 1.3, 0.8)
        knuckles = [patch for aside in (-0.3, 0, 0.3) for patch in placed(
            gem("gold", Vec(0.17, 0.2, 0.3)), palm + Vec(aside, 0.05, 0.5))]
        fist = faceted(egg("cloth", palm, Vec(0.62, 0.62, 0.68), 6)) + knuckles
        shape += morphing(egg("ember", palm, Vec(0.38, 0.38, 0.38)), names, wind_up=raised)
        shape += morphing(fist, names, wind_up=raised, **{name: lambda _, palm=palm: palm})
    return shape


def raised(point: Vec) -> Vec:
    return point + UP * 2.3


def creatures() -> dict[str, Shape]:
    return insects() | {"colossus": colossus()}
