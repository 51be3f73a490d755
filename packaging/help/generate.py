"""Makes a program's manual page and shell completion from its --help, so that they agree.

Usage: generate.py PROGRAM VERSION FOLDER
"""

import gzip
import sys
from pathlib import Path

import completion
import manual
from commands import read_program


def main(path: str, version: str, folder: str) -> None:
    program = read_program(Path(path))
    name = program.name
    files = {f"{name}.1.gz": gzip.compress(manual.page(program, version).encode(), mtime=0),
             f"{name}.bash": completion.bash(program).encode(),
             f"{name}.zsh": completion.zsh(program).encode(),
             f"{name}.fish": completion.fish(program).encode()}
    for file_name, content in files.items():
        Path(folder, file_name).write_bytes(content)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
