#!/usr/bin/env python3
"""Writes parts of the bindings, and docs/api, from the public headers."""

from generators import cpp, csharp, godot, python_calls, python_raw, python_values, reference
from headers import read_client, read_server, write_or_check

if __name__ == "__main__":
    api = read_client()
    write_or_check({
        **python_raw.files(api),
        **python_values.files(api),
        **python_calls.files(api),
        **cpp.files(api),
        **csharp.files(),
        **godot.files(),
        **reference.files(api, read_server()),
    })
