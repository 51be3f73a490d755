"""What `cmake --install` delivers works after it has been moved.

Usage: test_installing.py BUILD_FOLDER. tests/portability/packages has the slower checks.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
WORK = tempfile.TemporaryDirectory()
FOLDER = Path(WORK.name)
PREFIX = FOLDER / "moved"
DATA = PREFIX / "share/riposte"

PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(user C)
find_package(Riposte 0.0 QUIET)
if(Riposte_FOUND)
  message(FATAL_ERROR "Before 1.0, another minor version must not do")
endif()
find_package(Riposte 0.1 REQUIRED COMPONENTS server client_static)
add_executable(shared ${Riposte_DATA_DIR}/examples/solo.c)
target_link_libraries(shared Riposte::client Riposte::server)
add_executable(static ${Riposte_DATA_DIR}/examples/first_client.c)
target_link_libraries(static Riposte::client_static)
add_library(hill MODULE ${Riposte_DATA_DIR}/games/arena/module/hill.c)
target_link_libraries(hill Riposte::module)
"""

OFFERS = """
source "$1"
COMP_WORDS=("${@:2}")
COMP_CWORD=$(($# - 2))
"_${2//-/_}"
echo "${COMPREPLY[@]}"
"""


def run(*words: object, status: int = 0) -> str:
    result = subprocess.run([str(word) for word in words], cwd=FOLDER, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert result.returncode == status, result.stdout
    return result.stdout


def setUpModule() -> None:
    for component in ("server", "bots", "tools", "data", "development"):
        run("cmake", "--install", BUILD, "--prefix", FOLDER / "first", "--component", component)
    (FOLDER / "first").rename(PREFIX)


def tearDownModule() -> None:
    WORK.cleanup()


class Installed(unittest.TestCase):
    def test_cmake_finds_every_library(self) -> None:
        (FOLDER / "CMakeLists.txt").write_text(PROJECT)
        run("cmake", "-B", "user", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        run("cmake", "--build", "user")
        self.assertIn(str(PREFIX), run("ldd", "user/shared"))
        self.assertNotIn("libriposte", run("ldd", "user/static"))

    def test_pkg_config_names_the_new_place(self) -> None:
        search = f"PKG_CONFIG_PATH={next(PREFIX.rglob('pkgconfig'))}"
        flags = run("env", search, "pkg-config", "--cflags", "--libs", "riposte", "riposte-server")
        self.assertIn(f"-I{PREFIX}/", flags)
        run("cc", DATA / "examples/solo.c", *flags.split())

    def test_a_module_is_found_by_name_through_a_link(self) -> None:
        os.symlink(PREFIX / "bin/riposte", FOLDER / "link")
        self.assertIn("arena: ok", run("./link", "check", DATA / "games/arena", "--module", "hill"))
        complaint = run("./link", "check", DATA / "games/arena", "--module", "dale", status=1)
        self.assertRegex(complaint, rf"{re.escape(str(PREFIX))}/.*/riposte/dale\.so")

    def test_a_tool_is_found_beside_the_program_through_a_link(self) -> None:
        if not (PREFIX / "bin/riposte-voice").exists():
            self.skipTest("built without RIPOSTE_TOOLS")
        os.symlink(PREFIX / "bin/riposte", FOLDER / "other-link")
        table = json.loads(run("./other-link", "voice", "--print-table", "--language", "de"))
        self.assertEqual(table["phonemes"]["m"], "pbm")

    def test_plans_find_their_schema(self) -> None:
        plans = list(DATA.glob("examples/plans/*.json"))
        self.assertTrue(plans)
        for plan in plans:
            self.assertTrue((plan.parent / json.loads(plan.read_text())["$schema"]).is_file())

    def test_manual_pages_have_each_option_of_the_help(self) -> None:
        for name in ("riposte serve", "riposte replay serve", "riposte-bots", "riposte-bots run"):
            program, *command = name.split()
            page = gzip.decompress((PREFIX / f"share/man/man1/{program}.1.gz").read_bytes())
            sections = page.decode().replace("\\-", "-").split(".SS ")
            section = next((each for each in sections if each.startswith(name + "\n")), sections[0])
            help_text = run(PREFIX / "bin" / program, *command, "--help")
            options = re.findall(r"^  (--[\w-]+) ", help_text, re.MULTILINE)
            self.assertTrue(options)
            self.assertEqual(re.findall(r"^\\fB(--[\w-]+)", section, re.MULTILINE), options, name)

    def test_bash_completes_commands_options_and_values(self) -> None:
        for line, expected in (("riposte se", "serve"), ("riposte replay ", "info verify serve"),
                               ("riposte serve --max-pl", "--max-players"),
                               ("riposte check game --st", "--strict"),
                               ("riposte serve --seed ", ""),
                               ("riposte-bots merge --j", "--json"),
                               ("riposte-bots run --tokens ", "none admin key")):
            words = line.split(" ")
            script = PREFIX / "share/bash-completion/completions" / words[0]
            self.assertEqual(run("bash", "-c", OFFERS, "bash", script, *words).strip(), expected)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
