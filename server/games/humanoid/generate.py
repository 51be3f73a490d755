#!/usr/bin/env python3
"""Makes the arena's humanoid: its figure, skeleton and animations."""

import argparse
import sys
from pathlib import Path

from combat import combat
from falls import falls
from figure import figure
from gaits import gaits
from gltf import glb
from injuries import injuries
from locomotion import locomotion
from sampling import sample
from stances import stances
from timeline import Motion
from traversal import traversal

OUTPUT = Path(__file__).resolve().parent.parent / "arena" / "models" / "humanoid.glb"
MAX_BYTES = 600_000  # every client downloads it


def motions() -> dict[str, Motion]:
    return stances() | gaits() | locomotion() | combat() | injuries() | falls() | traversal()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if the model is out of date")
    only_checks = parser.parse_args().check

    model = glb(figure(), {name: sample(motion) for name, motion in motions().items()})
    if len(model) > MAX_BYTES:
        sys.exit(f"the model would take {len(model)} bytes, and may take {MAX_BYTES}")
    if not only_checks:
        OUTPUT.parent.mkdir(exist_ok=True)
        OUTPUT.write_bytes(model)
        print(f"{OUTPUT}: {len(model)} bytes")
    elif not OUTPUT.exists() or OUTPUT.read_bytes() != model:
        sys.exit(f"{OUTPUT} is out of date: run {sys.argv[0]}")


if __name__ == "__main__":
    main()
