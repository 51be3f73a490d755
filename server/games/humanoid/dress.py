#!/usr/bin/env python3
"""Makes the arena's wardrobe and props, their textures, and its spectators and doves."""

import argparse
import sys
from pathlib import Path

from audience.dove import dove
from audience.spectator import spectator
from wardrobe.clothes import clothes
from wardrobe.creatures import creatures, rearing
from wardrobe.export import model
from wardrobe.hair import hair_styles
from wardrobe.hats import hats
from wardrobe.head import heads
from wardrobe.limbs import arms, footwear, hands, legs
from wardrobe.looks import faults, materials_of, textured_materials
from wardrobe.monster import mimic
from wardrobe.props import props
from wardrobe.shapes import Shape
from wardrobe.textures import textures, uncompressed
from wardrobe.weapons import weapons

ART = Path(__file__).resolve().parent.parent / "arena" / "art"
MAX_BYTES = 1_700_000  # every player downloads it


def wardrobe() -> dict[str, Shape]:
    return (heads() | hair_styles() | hats() | clothes() | arms() | hands() | legs() | footwear()
            | weapons())


def files(parts: dict[str, Shape]) -> dict[Path, bytes]:
    models = {"wardrobe": parts, "props": props(parts), "mimic": {"mimic": rearing(mimic())},
              "creatures": creatures()}
    audience = {"spectator": spectator(True), "spectator_far": spectator(False), "dove": dove()}
    textured = textured_materials(ART)
    return ({ART / "models" / f"{name}.glb": model(shapes, textured)
             for name, shapes in models.items()}
            | {ART / "models" / f"{name}.glb": data for name, data in audience.items()}
            | {ART / "textures" / f"{name}.png": image for name, image in textures().items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if a file is out of date")
    parser.add_argument("--list", action="store_true",
                        help="write nothing, and list the wardrobe's nodes")
    options = parser.parse_args()

    parts = wardrobe()
    if options.list:
        for name, shape in parts.items():
            materials = materials_of(shape)
            print(f"{name:18} {len(materials):4} triangles of", ", ".join(sorted(set(materials))))
        return
    made = files(parts)
    if (size := sum(map(len, made.values()))) > MAX_BYTES:
        sys.exit(f"the art would take {size} bytes, and may take {MAX_BYTES}")
    for path, data in made.items():
        if not options.check:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            print(f"{path}: {len(data)} bytes")
        elif not path.exists() or uncompressed(path.read_bytes()) != uncompressed(data):
            sys.exit(f"{path} is out of date: run {sys.argv[0]}")
    if found := list(faults(ART, parts)):
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
