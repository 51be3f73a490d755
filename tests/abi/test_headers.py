"""The public headers as a stranger's compiler sees them, and what the libraries export."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import public_headers
import record
from public_headers import FOLDERS, SOURCE

CODE = public_headers.code(FOLDERS)

# docs/abi.md lists them.
PLAIN_VALUES = {"rp_vector", "rp_module_vector", "rp_matrix4", "rp_bone_transform", "rp_ruin_pose",
                "rp_obstacle", "rp_vertex", "rp_art_vertex", "rp_art_offset", "rp_mood"}


class Headers(unittest.TestCase):
    def test_each_compiles_alone(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            sources = {path: Path(folder, f"{path.stem}.c")
                       for path in public_headers.paths(FOLDERS)}
            for path, source in sources.items():
                source.write_text(f'#include "riposte/{path.name}"\n')
            for language in (["-xc", "-std=c99"], ["-xc++", "-std=c++11"]):
                subprocess.run([os.environ.get("CC", "cc"), *language, "-fsyntax-only", "-Wall",
                                "-Wextra", "-pedantic", "-Werror",
                                *(f"-I{each}" for each in FOLDERS), *sources.values()], check=True)

    def test_every_struct_can_grow(self) -> None:
        final = {name for name, fields in public_headers.structs(CODE).items()
                 if fields[0].name != "size" and fields[-1].name != "reserved"}
        self.assertEqual(final, PLAIN_VALUES)

    def test_enumerations_have_a_size_and_stated_values(self) -> None:
        self.assertNotIn("typedef enum", CODE)
        for values in re.findall(r"enum \{([^}]*)\}", CODE):
            self.assertRegex(values, r"^( RP_\w+ = \d+,?)+ $")

    def test_no_type_has_the_name_of_an_internal_one(self) -> None:
        public = {*public_headers.structs(CODE), *dict(public_headers.aliases(CODE))}
        for folder in FOLDERS:
            for path in folder.parent.glob("**/*.h"):
                if folder not in path.parents:
                    own = re.findall(r"^(?:\} |struct (?=\w+ \{))(rp_\w+)",
                                     path.read_text(), flags=re.MULTILINE)
                    self.assertLessEqual(public.intersection(own), {"rp_call"}, path)

    def test_the_version_is_the_projects(self) -> None:
        base = (FOLDERS[0] / "riposte/base.h").read_text()
        version = ".".join(re.findall(r"#define RP_VERSION_\w+ (\d+)", base))
        self.assertIn(f"riposte VERSION {version} ", (SOURCE / "CMakeLists.txt").read_text())

    def test_the_libraries_export_what_is_declared_and_no_more(self) -> None:
        for library, folder in zip(("libriposte.so", "libriposte-server.so"), FOLDERS[1:]):
            path = Path(os.environ["LIBRARY_FOLDER"], library)
            symbols = subprocess.check_output(["nm", "-D", "--defined-only", "-j", path], text=True)
            declared = public_headers.functions(public_headers.code([folder]))
            self.assertEqual(set(symbols.split()), {function.name for function in declared})


class Record(unittest.TestCase):
    def breaks_of(self, *edits: tuple[str, str, str]) -> str:
        """Each edit is a header of the SDK's, a part of it, and what takes its place."""
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(FOLDERS[1], folder, dirs_exist_ok=True)
            for header, old, new in edits:
                path = Path(folder, "riposte", header)
                self.assertIn(old, path.read_text())
                path.write_text(path.read_text().replace(old, new, 1))
            edited = record.describe([FOLDERS[0], Path(folder), FOLDERS[2]])
        return "\n".join(record.breaks(record.parse(record.RECORD.read_text()), edited))

    def test_additions_pass(self) -> None:
        self.assertEqual("", self.breaks_of(
            ("client.h", "uint32_t reserved[10];", "float roll; uint32_t reserved[9];"),
            ("client.h", "} rp_join_options;", "size_t more; } rp_join_options;"),
            ("client.h", "RP_CONNECTING = 1,", "RP_CONNECTING = 1, RP_QUEUED = 9,"),
            ("events.h", "uint64_t reserved[20];", "double when; uint64_t reserved[20];"),
            ("art.h", "RP_API void", "RP_API int rp_more(void); RP_API void")))

    def test_breaks_are_refused(self) -> None:
        found = self.breaks_of(
            ("client.h", "float yaw;\n    float pitch;", "float pitch;\n    float yaw;"),
            ("client.h", "RP_CONNECTING = 1,", "RP_CONNECTING = 9,"),
            ("client.h", "double now_seconds", "float now_seconds"),
            ("client.h", "} rp_join_options;", "bool in_padding; } rp_join_options;"),
            ("world.h", "} rp_triangle;", "int more; } rp_triangle;"),
            ("art.h", "rp_art_destroy", "rp_art_free"))
        for name in ("field rp_input.yaw", "constant RP_CONNECTING", "function rp_client_update",
                     "rp_join_options.in_padding", "struct rp_triangle", "function rp_art_destroy"):
            self.assertIn(name, found)


if __name__ == "__main__":
    unittest.main()
