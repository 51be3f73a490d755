"""The direction of includes, and that what the manual points at is there."""

import re
import unittest
from functools import cache
from pathlib import Path

import layers

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
TOP_FOLDERS = "shared|server|client_sdk|tests|deploy|packaging|schemas|cmake|docs"


@cache
def sources() -> dict[str, str]:
    return {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
            for part in ("shared", "server", "client_sdk", "tests")
            for path in (ROOT / part).rglob("*") if path.suffix in (".c", ".h", ".cpp", ".hpp")}


@cache
def prose(page: Path) -> str:
    """A page without its blocks of code."""
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


@cache
def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


class Includes(unittest.TestCase):
    maxDiff = None

    def test_all_point_the_right_way(self) -> None:
        self.assertEqual([], list(layers.faults(sources())))

    def test_every_exception_is_needed(self) -> None:
        for path, folders in layers.EXCEPTIONS.items():
            used = {layers.layer_of(each) for _, each in layers.includes(path, sources())}
            self.assertLessEqual(set(folders), used, path)

    def test_wrong_ones_are_found(self) -> None:
        self.assertEqual([
            "client_sdk/viewer/hud/a.c:1: client_sdk/viewer may not include shared/base/b.h",
            "server/new/c.c: server/new has no row in tests/layout/layers.py",
            "shared/base/b.h:2: shared/base may not include shared/net/d.h",
            "shared/net/d.h:2: shared/net may not include server/sim/e.h",
        ], list(layers.faults({
            "client_sdk/viewer/hud/a.c": "#include <base/b.h>",
            "server/new/c.c": "",
            "server/sim/e.h": '#include "net/d.h"',
            "shared/base/b.h": '#include <stdio.h>\n#include "net/d.h"',
            "shared/net/d.h": '#include "base/b.h"\n# include "../../server/sim/e.h"',
        })))


class Manual(unittest.TestCase):
    maxDiff = None

    def test_links_lead_somewhere(self) -> None:
        self.assertEqual([], [
            f"{page.name}: {link}" for page in PAGES
            for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
            if not leads_somewhere(page, link)])

    def test_the_files_that_it_names_exist(self) -> None:
        self.assertEqual([], [
            f"{page.name}: {path}" for page in PAGES
            for path in re.findall(rf"`((?:{TOP_FOLDERS})/[\w./-]*)[` ]", prose(page))
            if not (ROOT / path).exists()])

    def test_the_architecture_maps_every_layer(self) -> None:
        page = prose(ROOT / "docs/architecture.md")
        self.assertEqual([], [layer for layer in layers.MAY_INCLUDE if f"`{layer}`" not in page])

    def test_the_architecture_names_functions_where_they_are(self) -> None:
        places = re.findall(r"`(rp_\w+)`\s+in\s+`(\S+)`", prose(ROOT / "docs/architecture.md"))
        self.assertTrue(places)
        self.assertEqual([], [(name, path) for name, path in places
                              if not re.search(rf"(?m)^\w.*\b{name}\(", sources()[path])])


if __name__ == "__main__":
    unittest.main()
