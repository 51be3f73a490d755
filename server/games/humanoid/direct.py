#!/usr/bin/env python3
"""Makes what animators would deliver for the arena's cutscenes: lists, motions and props.

Afterwards run `riposte cutscene build` on each folder of arena/art/cutscenes.
"""

import argparse
from pathlib import Path

from generate import write
from scenes.bow import bow
from scenes.colossus import colossus
from scenes.delivery import delivery
from scenes.opening import opening

CUTSCENES = Path(__file__).resolve().parent.parent / "arena" / "art" / "cutscenes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if a file is out of date")
    only_checks = parser.parse_args().check
    for scene in (opening(), colossus(), bow()):
        for path, data in delivery(scene).items():
            write(CUTSCENES / scene.name / path, data, only_checks)


if __name__ == "__main__":
    main()
