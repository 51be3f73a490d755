"""The fighter's shape and colours."""

from mesh import Face, Ring, box, loft
from skeleton import SIDES
from space import FORWARD, LEFT, UP, Vec, about

TEAM = "#ffffff"  # the viewer puts the player's colour in place of pure white
SKIN = "#e8b48c"
HAIR = "#6b3f22"
EYE = "#f2efe6"
PUPIL = "#1d2433"
STEEL = "#aeb8c4"
BLADE = "#dde4ec"
MAIL = "#6c7683"
GOLD = "#e0ac3c"
LEATHER = "#7a4c2a"
DARK_LEATHER = "#46301f"
CLOTH = "#3a4152"

LYING = about(LEFT, 90)  # a shape's rings then run forwards, and their z points down


def torso() -> list[Face]:
    tunic = loft("hips", [
        Ring(-0.22, 0.205, 0.15, GOLD, shared={"thighs": 0.8}),
        Ring(-0.19, 0.2, 0.147, TEAM, shared={"thighs": 0.75}),
        Ring(-0.05, 0.185, 0.135, TEAM, shared={"thighs": 0.25}),
        Ring(0.03, 0.165, 0.122, DARK_LEATHER),
        Ring(0.09, 0.16, 0.12, TEAM, shared={"spine": 0.3}),
        Ring(0.19, 0.16, 0.12, TEAM, shared={"spine": 0.8, "chest": 0.2}),
        Ring(0.33, 0.195, 0.14, TEAM, z=0.01, shared={"spine": 0.1, "chest": 0.9}),
        Ring(0.43, 0.2, 0.125, MAIL, shared={"chest": 1}),
        Ring(0.5, 0.1, 0.085, MAIL, shared={"chest": 1}),
    ])
    buckle = box("hips", Vec(0, 0.06, 0.125), Vec(0.075, 0.07, 0.02), GOLD)
    badge = box("chest", Vec(0, 0.08, 0.147), Vec(0.075, 0.075, 0.016), GOLD, about(FORWARD, 45))
    neck = loft("neck", [Ring(-0.02, 0.06, 0.06, SKIN, shared={"chest": 0.6}),
                         Ring(0.08, 0.055, 0.055, SKIN, shared={"head": 0.7})], 6)
    return tunic + buckle + badge + neck


def head() -> list[Face]:
    skull = loft("head", [
        Ring(-0.035, 0.05, 0.05, HAIR, z=0.06),
        Ring(0.01, 0.09, 0.095, HAIR, z=0.02),
        Ring(0.045, 0.1, 0.108, SKIN, z=0.01),
        Ring(0.17, 0.102, 0.108, SKIN, z=0.01),
    ])
    nose = loft("head", [Ring(0.06, 0.018, 0.022, SKIN), Ring(0.115, 0.008, 0.005, SKIN)], 4,
                Vec(0, 0, 0.122))
    faces = skull + nose
    for side in SIDES.values():
        cheek = about(UP, 14 * side)
        faces += box("head", Vec(0.043 * side, 0.105, 0.11), Vec(0.044, 0.03, 0.02), EYE, cheek)
        faces += box("head", Vec(0.038 * side, 0.105, 0.119), Vec(0.02, 0.028, 0.01), PUPIL, cheek)
        faces += box("head", Vec(0.043 * side, 0.13, 0.115), Vec(0.056, 0.014, 0.02), HAIR,
                     cheek * about(FORWARD, 12 * side))
    return faces


def helmet() -> list[Face]:
    dome = loft("head", [
        Ring(0.15, 0.12, 0.132, GOLD),
        Ring(0.178, 0.118, 0.13, STEEL),
        Ring(0.225, 0.095, 0.105, STEEL),
        Ring(0.255, 0.04, 0.05, STEEL),
    ], at=Vec(0, 0, 0.005))
    nape = loft("head", [Ring(0.01, 0.125, 0.085, STEEL, z=-0.055),
                         Ring(0.15, 0.114, 0.085, STEEL, z=-0.035)])
    plume = loft("head", [
        Ring(-0.25, 0.004, 0.01, TEAM, z=0.16),
        Ring(-0.17, 0.024, 0.06, TEAM, z=0.05),
        Ring(-0.07, 0.03, 0.045, TEAM, z=0.005),
        Ring(0.03, 0.026, 0.035, TEAM, z=-0.005),
        Ring(0.095, 0.01, 0.02, TEAM, z=0.015),
    ], 6, Vec(0, 0.25, 0), LYING)
    return dome + nape + plume


def arm(name: str) -> list[Face]:
    side = SIDES[name]
    upper, lower, hand = f"{name}_upper_arm", f"{name}_forearm", f"{name}_hand"
    sleeve = loft(upper, [
        Ring(-0.56, 0.038, 0.04, LEATHER, shared={lower: 0.6, hand: 0.4}),
        Ring(-0.39, 0.06, 0.062, GOLD, shared={lower: 1}),
        Ring(-0.37, 0.05, 0.052, MAIL, shared={lower: 0.95}),
        Ring(-0.29, 0.05, 0.054, MAIL, shared={lower: 0.5}),
        Ring(-0.21, 0.054, 0.058, TEAM, shared={lower: 0.05}),
        Ring(-0.19, 0.064, 0.068, TEAM),
        Ring(0, 0.062, 0.066, TEAM),
    ], 6)
    on_shoulder = {f"{name}_shoulder": 0.5}
    pauldron = loft(upper, [
        Ring(-0.06, 0.092, 0.1, GOLD, shared=on_shoulder),
        Ring(-0.04, 0.094, 0.102, STEEL, shared=on_shoulder),
        Ring(0.03, 0.08, 0.088, STEEL, shared=on_shoulder),
        Ring(0.075, 0.035, 0.04, STEEL, shared=on_shoulder),
    ], turned=about(FORWARD, -22 * side))
    fist = loft(hand, [Ring(-0.11, 0.03, 0.042, SKIN), Ring(-0.07, 0.042, 0.052, LEATHER),
                       Ring(0.01, 0.033, 0.038, LEATHER)])
    thumb = box(hand, Vec(-0.03 * side, -0.05, 0.045), Vec(0.028, 0.06, 0.028), SKIN,
                about(LEFT, -25))
    return sleeve + pauldron + fist + thumb


def leg(name: str) -> list[Face]:
    thigh, shin, foot, toe = (f"{name}_{part}" for part in ("thigh", "shin", "foot", "toe"))
    limb = loft(thigh, [
        Ring(-0.84, 0.052, 0.058, LEATHER, shared={shin: 0.3, foot: 0.7}),
        Ring(-0.75, 0.05, 0.054, LEATHER, shared={shin: 1}),
        Ring(-0.58, 0.068, 0.074, DARK_LEATHER, shared={shin: 1}),
        Ring(-0.51, 0.078, 0.084, DARK_LEATHER, shared={shin: 1}),
        Ring(-0.5, 0.06, 0.064, CLOTH, shared={shin: 0.95}),
        Ring(-0.41, 0.064, 0.068, CLOTH, shared={shin: 0.5}),
        Ring(-0.31, 0.072, 0.078, CLOTH, shared={shin: 0.05}),
        Ring(-0.17, 0.07, 0.08, CLOTH),
        Ring(-0.02, 0.04, 0.05, CLOTH),
    ], 6)
    knee = loft(shin, [Ring(0.05, 0.062, 0.07, STEEL, shared={thigh: 0.5}),
                       Ring(0.1, 0.034, 0.04, STEEL, shared={thigh: 0.5})], 6, turned=LYING)
    boot = loft(foot, [
        Ring(-0.075, 0.045, 0.045, LEATHER, z=0.045),
        Ring(0.04, 0.058, 0.06, LEATHER, z=0.03),
        Ring(0.13, 0.062, 0.038, STEEL, z=0.052, shared={toe: 0.5}),
        Ring(0.21, 0.04, 0.022, STEEL, z=0.068, shared={toe: 1}),
    ], turned=LYING)
    return limb + knee + boot


def sword() -> list[Face]:
    hilt = loft("sword", [
        Ring(-0.21, 0.012, 0.012, GOLD),
        Ring(-0.185, 0.03, 0.03, GOLD),
        Ring(-0.16, 0.016, 0.018, DARK_LEATHER),
        Ring(0.06, 0.016, 0.018, DARK_LEATHER),
    ], 6, turned=LYING)
    guard = box("sword", Vec(0, 0, 0.075), Vec(0.035, 0.23, 0.03), GOLD)
    blade = loft("sword", [Ring(0.09, 0.012, 0.036, BLADE), Ring(0.8, 0.009, 0.03, BLADE),
                           Ring(0.92, 0.001, 0.001, BLADE)], 6, turned=LYING)
    return hilt + guard + blade


def pouch() -> list[Face]:
    cord = loft("pouch_cord", [Ring(-0.07, 0.01, 0.01, GOLD, z=-0.035, shared={"pouch": 1}),
                               Ring(0.01, 0.01, 0.01, GOLD, z=0.03)], 4, Vec(0.005, 0, 0))
    bag = loft("pouch", [
        Ring(-0.14, 0.03, 0.025, LEATHER),
        Ring(-0.1, 0.058, 0.045, LEATHER),
        Ring(-0.03, 0.022, 0.02, GOLD),
        Ring(-0.015, 0.022, 0.02, LEATHER),
        Ring(0.005, 0.034, 0.03, LEATHER),
    ], 6)
    return cord + bag


def figure() -> list[Face]:
    limbs = [face for name in SIDES for face in arm(name) + leg(name)]
    return torso() + head() + helmet() + limbs + sword() + pouch()
