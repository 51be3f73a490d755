"""Runs the program of wrapper.cpp, which is the first argument, against the starter game."""

import subprocess
import sys

from serving import ARENA, STARTER, server

if __name__ == "__main__":
    with server(STARTER) as address:
        dove = ARENA / "art/models/dove.glb"
        sys.exit(subprocess.run([sys.argv[1], address, str(dove)], timeout=200).returncode)
