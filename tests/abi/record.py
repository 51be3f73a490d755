#!/usr/bin/env python3
"""Usage: tests/abi/record.py [--update]

Compares the public headers with abi.txt, and fails if a program that was built against that would
break. Additions pass, and --update records them. docs/abi.md has the rules.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import public_headers
from public_headers import without_names

RECORD = Path(__file__).with_name("abi.txt")
HEADING = "# The C ABI where pointers have 64 bits, as tests/abi/record.py writes it. Bytes.\n"

# From the likes of "field rp_input.yaw" to "float, 4 at 8".
Description = dict[str, str]


def statements(text: str) -> list[str]:
    def line(format_: str, *numbers: str) -> str:
        return f'printf("{format_}\\n"{"".join(f", (long long){each}" for each in numbers)});'

    lines = [line(f"constant {name}: %lld", name)
             for name in ["RP_ABI_VERSION", "RP_AT_REST", *public_headers.constants(text)]]
    lines += [line(f"type {name}: {without_names(type_)}")
              for name, type_ in public_headers.aliases(text)]
    for name, fields in public_headers.structs(text).items():
        lines.append(line(f"struct {name}: %lld", f"sizeof({name})"))
        lines += [line(f"field {name}.{field}: {without_names(type_)}, %lld at %lld",
                       f"sizeof((({name} *)0)->{field})", f"offsetof({name}, {field})")
                  for field, type_ in fields]
    for name, result, parameters in public_headers.functions(text):
        types = ", ".join(without_names(each.type) for each in parameters)
        lines.append(line(f"function {name}: {result} ({types})"))
    return lines


def parse(text: str) -> Description:
    return dict(re.findall(r"^(\w+ \S+): (.*)$", text, flags=re.MULTILINE))


def describe(folders: list[Path]) -> Description:
    """The compiler gives every number."""
    source = [f'#include "{path}"' for path in public_headers.paths(folders)]
    source += ["#include <stdio.h>", "int main(void) {",
               *statements(public_headers.code(folders)), "}"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([os.environ.get("CC", "cc"), *(f"-I{each}" for each in folders), "-xc", "-",
                        "-o", f"{folder}/describe"], input="\n".join(source), text=True, check=True)
        return parse(subprocess.check_output(f"{folder}/describe", text=True))


def extent(field: str) -> range:
    size, offset = map(int, field.rsplit(", ", 1)[1].split(" at "))
    return range(offset, offset + size)


def grows_at_end(old: Description, struct: str) -> bool:
    return old.get(f"field {struct}.size", "").endswith(" at 0")


def had_room(old: Description, struct: str, field: range) -> bool:
    if grows_at_end(old, struct):
        return field.start >= int(old[f"struct {struct}"])
    if f"field {struct}.reserved" not in old:
        return False
    room = extent(old[f"field {struct}.reserved"])
    return room.start <= field.start and field.stop <= room.stop


def may_become(old: Description, key: str, value: str) -> bool:
    kind, name = key.split()
    if name.endswith(".reserved") or name == "RP_MODULE_API" or old[key] == value:
        return True
    return kind == "struct" and grows_at_end(old, name) and int(value or 0) > int(old[key])


def breaks(old: Description, new: Description) -> list[str]:
    found = [f"{key} was {old[key]}, and is {new.get(key, 'gone')}"
             for key in old if not may_become(old, key, new.get(key, ""))]
    for key in new:
        kind, name = key.split()
        struct = name.split(".")[0]
        if kind == "field" and key not in old and f"struct {struct}" in old:
            if not had_room(old, struct, extent(new[key])):
                found.append(f"{key} is new, and not where {struct} had room")
    return found


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--update"]):
        sys.exit(__doc__)
    old = parse(RECORD.read_text())
    new = describe(public_headers.FOLDERS)
    is_new_abi = old.get("constant RP_ABI_VERSION") != new["constant RP_ABI_VERSION"]
    faults = [] if arguments and is_new_abi else breaks(old, new)
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    if faults:
        print("A break needs a new RP_ABI_VERSION, and then --update.", file=sys.stderr)
    elif arguments:
        RECORD.write_text(HEADING + "".join(f"{key}: {value}\n" for key, value in new.items()))
    elif new != old:
        print("There are additions: record them with --update.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
