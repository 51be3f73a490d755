#!/usr/bin/env python3
"""Finds the fenced code of one language in the README and the manual.

Usage: snippets.py LANGUAGE FOLDER SUFFIX
Writes each to FOLDER/PAGE_LINE.SUFFIX and prints that path. It fails if there is none.
"""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^( *)```(\S+)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Snippet:
    page: Path
    line: int  # the first of its code
    code: str

    @property
    def name(self) -> str:
        """An identifier in any language."""
        return re.sub(r"\W", "_", f"{self.page.stem.lower()}_{self.line}")

    @property
    def with_its_place(self) -> str:
        """So that a compiler of C, C++ or C# names the page in its errors."""
        return f'#line {self.line} "{self.page}"\n{self.code}'


def snippets(language: str) -> list[Snippet]:
    found = []
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for match in FENCED.finditer(text):
            if match[2] == language:
                code = re.sub(f"^{match[1]}", "", match[3], flags=re.MULTILINE)
                found.append(Snippet(page, text.count("\n", 0, match.start(3)) + 1, code))
    return found


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    language, folder, suffix = sys.argv[1:]
    found = snippets(language)
    if not found:
        sys.exit(f"the manual has no code marked as {language}")
    Path(folder).mkdir(parents=True, exist_ok=True)
    for snippet in found:
        path = Path(folder, f"{snippet.name}.{suffix}")
        path.write_text(snippet.code, encoding="utf-8")
        print(path)


if __name__ == "__main__":
    main()
