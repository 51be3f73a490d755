"""Hair styles, as pointed locks over a cap."""

from dataclasses import replace

from space import LEFT, UP, Vec, mix
from wardrobe.body import ramp
from wardrobe.bones import (LOCK, LONG_HAIR, PONYTAIL, PONYTAIL_COURSE, TWIN_TAIL, TWIN_TAIL_COURSE,
                            Chain, Course)
from wardrobe.mouth import on_the_jaw
from wardrobe.shapes import (Shape, ball, bearing, bent, paired, placed, shares, sheet,
                             skinned, tube)
from wardrobe.skull import CENTRE, HEAD, enlarged, grown, scalp

CROWN = 1.8
PAINTED_HEIGHT = 0.4  # of the hair's texture, from the crown down


def cap() -> Shape:
    hairline = [0.66, 0.7, 0.95, 1.18, 1.56, 1.66, 1.68]
    drops = hairline + hairline[-2::-1]
    return sheet("hair", [[scalp(30 * index, drop * down, -0.1 * max(drop * down - 1.25, 0))
                           for index, drop in enumerate(drops)] for down in shares(6)])


def lock(degrees: float, length: float, width: float, sweep: float = 0, flick: float = 0) -> Shape:
    """From the crown, with a ridge. Its tip is `sweep` degrees aside and stands `flick` out."""
    drops = [0, 0.3, 0.56, 0.8, mix(0.8, length, 0.55), length]
    widths = [0, 0.65, 0.95, 1, 0.74, 0]
    if length > 1.45:
        drops[4:] = [1.05, mix(1.05, length, 0.62), length]
        widths[4:] = [1.05, 0.85, 0]
    grid = []
    for drop, share in zip(drops, widths):
        late = (drop / length) ** 3
        heading = degrees + sweep * late
        lift = 0.01 * ramp(drop, 0, 0.5) + flick * late
        edge, side = scalp(heading, drop, lift), bearing(heading + 90) * (width * share / 2)
        sag = bearing(heading) * (-(width * share) ** 2)
        grid.append([edge - side + sag, scalp(heading, drop, lift + 0.006 + 0.007 * share),
                     edge + side + sag] if share else [edge] * 3)
    return sheet("hair", grid)


def spike(degrees: float, drop: float, reach: Vec, width: float = 0.042) -> Shape:
    root = scalp(degrees, drop, -0.015)
    outward = (root - CENTRE).unit()
    path = [root, root + reach * 0.45 + outward * 0.03, root + reach + outward * 0.035]
    return tube("hair", path, [width, width * 0.7, 0], 4, 0.6, outward)


def tail(course: Course, width: float, bones: Chain) -> Shape:
    """Tied at its root, it arches outward and falls in three strands."""
    def strand(aside: float, long: float, wide: float) -> Shape:
        across = course.outward.cross(UP) * aside
        path = [point + across * share for point, share in zip(course.path(long), shares(6))]
        return tube("hair", path, [wide * share for share in (0.4, 0.7, 0.9, 1, 0.95, 0.55, 0)],
                    3 if aside else 5, 0.85, UP)

    tie = placed(ball("team", width * 0.62, 5, 3),
                 course.root + course.outward * 0.012 + UP * 0.008)
    strands = (strand(0, 1, width) + strand(0.085, 0.7, width * 0.6)
               + strand(-0.075, 0.82, width * 0.6))
    return skinned(strands, lambda point: bones.skin(grown(point))) + tie


def fringe(*locks: tuple[float, float, float]) -> Shape:
    """Each is a bearing, a length and a sweep."""
    return [patch for degrees, length, sweep in locks
            for patch in lock(degrees, length, 0.052, sweep, -0.007)]


def full_fringe() -> Shape:
    return fringe((-42, 1.2, -8), (-21, 1.13, -3), (0, 1.22, 3), (21, 1.12, 6), (42, 1.2, 8))


def swept_fringe() -> Shape:
    return fringe((-46, 1.15, -10), (-28, 1.02, -12), (-12, 1.24, 13), (8, 1.16, 22),
                  (30, 1.2, 24))


def parted_fringe() -> Shape:
    return fringe((-38, 1.25, -18), (-16, 1.12, -20), (1, 1.25, -4), (17, 1.12, 20),
                  (38, 1.25, 18))


def back(start: float, count: int, length: float, flick: float, width: float = 0.07) -> Shape:
    """Locks from `start` degrees on one side, round the back, to the same on the other."""
    return [patch for index, share in enumerate(shares(count - 1))
            for patch in lock(mix(start, 360 - start, share), length - 0.08 * length * (index % 2),
                              width, 10 * (0.5 - share), flick)]


def side_locks(length: float) -> Shape:
    return paired(skinned(lock(66, length, 0.05, -6, -0.014),
                          lambda point: LOCK.skin(grown(point))))


def spiky() -> Shape:
    crest = (spike(10, 0.35, Vec(0.03, 0.06, 0.035)) + spike(-70, 0.3, Vec(-0.05, 0.06, -0.02))
             + spike(170, 0.25, Vec(0.01, 0.06, -0.07)) + spike(180, 0.75, Vec(0, 0.01, -0.08)))
    sides = (spike(70, 0.55, Vec(0.055, 0.015, -0.02)) + spike(125, 0.55, Vec(0.05, 0.03, -0.06))
             + spike(105, 0.9, Vec(0.04, -0.03, -0.04)) + spike(150, 1.05, Vec(0.02, -0.04, -0.05)))
    return swept_fringe() + side_locks(1.42) + back(100, 5, 1.6, 0.004, 0.08) + crest + paired(
        sides)


def cowlick() -> Shape:
    path = [scalp(0, 0.1), Vec(0.004, 1.812, 0.02), Vec(0.025, 1.826, 0.05), Vec(0.06, 1.812, 0.07)]
    return tube("hair", path, [0.005, 0.01, 0.009, 0], 3, 0.6, LEFT)


def beard() -> Shape:
    xs = [-0.1, -0.075, -0.036, 0, 0.036, 0.075, 0.1]
    heights = (1.6, 1.548, 1.522, 1.516, 1.522, 1.548, 1.6)
    top = [HEAD.front(x, y, 0.01) for x, y in zip(xs, heights)]
    jaw = [Vec(0.112, 1.55, 0.02), Vec(0.09, 1.505, 0.075), Vec(0.045, 1.485, 0.115)]
    under = [Vec(0.085, 1.55, -0.02), Vec(0.06, 1.49, 0.03), Vec(0.025, 1.465, 0.085)]
    rows = [[*(point.sided(-1) for point in half), middle, *half[::-1]]
            for half, middle in ((jaw, Vec(0, 1.48, 0.128)), (under, Vec(0, 1.44, 0.11)))]
    moustache = tube("hair", [HEAD.front(0, 1.549, 0.006), HEAD.front(0.02, 1.547, 0.008),
                              HEAD.front(0.046, 1.528, 0.018)], [0.003, 0.009, 0], 4, 0.6)
    return on_the_jaw(sheet("hair", [top, *rows])) + paired(moustache)


def dressed(shape: Shape) -> Shape:
    """Lit much as one mass, with the texture's shine at one height all round."""
    lit = bent(shape, lambda point: Vec(point.x, max(point.y - 1.62, 0.035), point.z), 0.6)
    level = [replace(patch, uvs=[(u, min(max((CROWN - point.y) / PAINTED_HEIGHT, 0.02), 0.98))
                                 for (u, _), point in zip(patch.uvs, patch.points)])
             for patch in lit]
    return [patch if patch.weights else skinned([patch], "head")[0] for patch in enlarged(level)]


def hair_styles() -> dict[str, Shape]:
    gathered = back(98, 6, 1.42, -0.01, 0.075)
    bun = placed(ball("hair", 0.052, 9, 6), scalp(100, 0.55, 0.035))
    styles = {
        "hair_spiky": spiky(),
        "hair_short": swept_fringe() + side_locks(1.4) + back(92, 8, 1.58, -0.012),
        "hair_shaggy": parted_fringe() + side_locks(1.6) + back(88, 9, 1.8, 0.03) + cowlick(),
        "hair_bob": full_fringe() + side_locks(1.72) + back(84, 9, 1.8, -0.016, 0.076),
        "hair_long": full_fringe() + side_locks(2.1) + paired(lock(86, 1.9, 0.06))
        + skinned(back(108, 8, 3.5, 0.04, 0.078), lambda point: LONG_HAIR.skin(grown(point))),
        "hair_ponytail": swept_fringe() + side_locks(1.8) + gathered
        + tail(PONYTAIL_COURSE, 0.052, PONYTAIL),
        "hair_twin_tails": parted_fringe() + side_locks(1.65) + gathered
        + paired(tail(TWIN_TAIL_COURSE, 0.044, TWIN_TAIL)),
        "hair_buns": full_fringe() + side_locks(1.75) + gathered + paired(bun),
    }
    return {name: dressed(cap() + shape) for name, shape in styles.items()} | {
        "beard": dressed(beard())}
