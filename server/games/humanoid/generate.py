#!/usr/bin/env python3
"""Makes the arena's humanoid: its figure, skeleton and animations."""

import argparse
import sys
from pathlib import Path

from combat import combat
from falls import falls
from fighting.armed import armed_blows
from fighting.evasions import evasions
from fighting.unarmed import unarmed_blows
from figure import figure
from gaits import gaits
from gltf import glb, glb_without_figure
from gunplay import gunplay
from injuries import injuries
from locomotion import locomotion
from sampling import sample
from stances import stances
from timeline import Motion
from traversal import traversal

MODELS = Path(__file__).resolve().parent.parent / "arena" / "models"
MAX_BYTES = 600_000  # every client downloads each
FIGHTING_SLACK = 3  # quick motions hide what sparse keys lose


def motions() -> dict[str, Motion]:
    return (stances() | gaits() | locomotion() | combat() | gunplay() | injuries() | falls()
            | traversal())


def fighting_motions() -> dict[str, Motion]:
    return armed_blows() | unarmed_blows() | evasions()


def write(path: Path, model: bytes, only_checks: bool) -> None:
    if len(model) > MAX_BYTES:
        sys.exit(f"{path} would take {len(model)} bytes, and may take {MAX_BYTES}")
    if not only_checks:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(model)
        print(f"{path}: {len(model)} bytes")
    elif not path.exists() or path.read_bytes() != model:
        sys.exit(f"{path} is out of date: run {sys.argv[0]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if a model is out of date")
    only_checks = parser.parse_args().check

    clips = {name: sample(motion) for name, motion in motions().items()}
    write(MODELS / "humanoid.glb", glb(figure(), clips), only_checks)
    clips = {name: sample(motion, FIGHTING_SLACK) for name, motion in fighting_motions().items()}
    write(MODELS / "fighting.glb", glb_without_figure(clips), only_checks)


if __name__ == "__main__":
    main()
