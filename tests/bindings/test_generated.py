"""What is made from the headers agrees with them, and the manual's C and C++ compile."""

import ctypes
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from headers import (
    ROOT, Function, Layout, Layouts, Struct, layout_assertions, read_client, read_server)
from riposte import raw
from snippets import snippets

BINDINGS = ROOT / "client_sdk/bindings"
INCLUDES = [f"-I{ROOT / part}/include"
            for part in ("shared", "client_sdk", "server", "client_sdk/bindings/cpp")]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-Wno-unknown-pragmas"]
C = [os.environ.get("CC", "cc"), "-xc", "-std=c11"]
CPP = [os.environ.get("CXX", "c++"), "-xc++", "-std=c++17", "-fno-exceptions", "-fno-rtti"]
CLIENT = read_client()

# Python reads a whole JSON file at once, and its enumerations have names.
NEEDLESS_IN_PYTHON = {
    "rp_art_list", "rp_art_object", "rp_art_require", "rp_art_whole", "rp_art_vector",
    "rp_art_colour", "rp_art_choice", "rp_art_complain", "rp_art_complain_of_file",
    "rp_datum_member", "rp_reason_text"}


def functions_missing_from(paths: list[Path]) -> set[str]:
    mentioned = set(re.findall(r"rp_\w+", "\n".join(path.read_text() for path in paths)))
    return {each.name for each in CLIENT.all(Function)} - mentioned


def ctypes_layout(struct: Struct) -> Layout:
    made = getattr(raw, struct.name)
    offsets = {field.name: getattr(made, field.name).offset for field in struct.fields}
    return Layout(ctypes.sizeof(made), ctypes.alignment(made), offsets)


class Generated(unittest.TestCase):
    def assert_runs(self, *words: str | Path) -> None:
        result = subprocess.run(words, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def assert_compiles(self, compiler: list[str], texts: list[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, str(index)) for index in range(len(texts))]
            for path, text in zip(paths, texts):
                path.write_text(text, encoding="utf-8")
            self.assert_runs(*compiler, "-fsyntax-only", *WARNINGS, *INCLUDES, *paths)

    def test_the_files_are_up_to_date(self) -> None:
        self.assert_runs(sys.executable, "-B", BINDINGS / "generate.py", "--check")

    def test_the_reference_has_a_page_for_each_header_and_no_other(self) -> None:
        headers = {path.stem for path in ROOT.glob("*/include/riposte/*.h")} - {"module"}
        pages = {path.stem for path in ROOT.glob("docs/api/*.md")} - {"README"}
        self.assertEqual(pages, headers)

    def test_every_public_function_is_read_and_explained(self) -> None:
        functions = CLIENT.all(Function) + read_server().all(Function)
        text = "".join(path.read_text() for path in ROOT.glob("*/include/riposte/*.h"))
        self.assertEqual(len(functions), text.count("\nRP_API "))
        self.assertEqual([each.name for each in functions if not each.comment], [])

    def test_the_bindings_leave_no_function_out(self) -> None:
        self.assertEqual(functions_missing_from(list(BINDINGS.glob("cpp/include/**/*.hpp"))), set())
        python = [path for path in BINDINGS.glob("python/riposte/*.py") if path.stem != "raw"]
        missing = {name for name in functions_missing_from(python) if not name.endswith("_destroy")}
        self.assertEqual(missing, NEEDLESS_IN_PYTHON)

    def test_the_compiler_agrees_with_ctypes_and_with_the_reader(self) -> None:
        computed = Layouts(CLIENT, ctypes.sizeof(ctypes.c_void_p))
        layouts = {each.name: ctypes_layout(each) for each in CLIENT.all(Struct)}
        self.assertEqual(layouts, {each.name: computed.of(each) for each in CLIENT.all(Struct)})
        self.assert_compiles(C, [layout_assertions(CLIENT, layouts)])

    def test_the_protocols_page_numbers_the_letters_as_the_code_does(self) -> None:
        header = (ROOT / "shared/net/letters.h").read_text()
        kinds = re.findall(r"^    RP_LETTER_(\w+),$", header, re.MULTILINE)
        page = (ROOT / "docs/protocol.md").read_text()
        rows = re.findall(r"^\| (\d+) \| `(\w+)` \|", page, re.MULTILINE)
        self.assertEqual([(int(number), name) for number, name in rows], list(enumerate(kinds)))

    def test_the_manuals_c_compiles(self) -> None:
        opening = "#include <riposte/director.h>\n#include <riposte/server.h>\n#include <stdio.h>\n"
        found = snippets("c")
        self.assertTrue(found)
        self.assert_compiles(C, [opening + each.with_its_place for each in found])

    def test_the_manuals_cpp_compiles(self) -> None:
        """As one file, since the standard headers take most of the time."""
        parts = [f"namespace {each.name} {{\n{each.with_its_place}}}\n" for each in snippets("cpp")]
        self.assertTrue(parts)
        opening = "#include <riposte/client.hpp>\n#include <cstdio>\n"
        self.assert_compiles(CPP, [opening + "".join(parts)])


if __name__ == "__main__":
    unittest.main()
