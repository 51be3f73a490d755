"""Reads what a program's --help says into a tree of commands."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

OPTION = re.compile(r"  (--[\w-]+)(?: (\S+))?(?: +(.*))?")
ALTERNATIVES = re.compile(r"[a-z]+(?: ?\| ?[a-z]+)+")


@dataclass
class Option:
    name: str
    value: str  # how the help names its value; empty if it takes none
    text: str

    @property
    def needs_value(self) -> bool:
        return bool(self.value) and not (self.value.startswith("[") and self.value.endswith("]"))

    @property
    def choices(self) -> list[str]:
        return alternatives_in(self.value)

    @property
    def takes_folder(self) -> bool:
        return self.value in ("DIR", "FOLDER")

    @property
    def takes_file(self) -> bool:
        return "FILE" in self.value


@dataclass
class Command:
    words: list[str]  # the program's name first
    usages: list[str] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    next_words: dict[str, str] = field(default_factory=dict)  # each with its summary, if any
    children: list["Command"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return " ".join(self.words)

    def family(self) -> Iterator["Command"]:
        yield self
        for child in self.children:
            yield from child.family()


def alternatives_in(text: str) -> list[str]:
    found = ALTERNATIVES.match(text)
    return re.findall(r"[a-z]+", found[0]) if found else []


def read_options(command: Command, line: str) -> None:
    if re.fullmatch(r"  --[\w-]+(, --[\w-]+)+", line):
        command.options += [Option(name, "", "") for name in line.strip().split(", ")]
    elif found := OPTION.fullmatch(line):
        command.options.append(Option(found[1], found[2] or "", found[3] or ""))
    else:
        raise ValueError(f'"{command.name} --help" has an option in an unknown form: {line}')


def read_indented(command: Command, line: str) -> None:
    listed = re.fullmatch(rf"  (?:{re.escape(command.name)} )?([a-z-]+)(?: \S+)?  +(.*)", line)
    if line.lstrip().startswith(command.name) and not command.paragraphs:
        command.usages.append(line.strip())
    elif line.startswith("  --"):
        read_options(command, line)
    elif listed:
        command.next_words[listed[1]] = listed[2]
    elif line.startswith("   ") and command.options:
        command.options[-1].text += " " + line.strip()
    else:
        raise ValueError(f'"{command.name} --help" has a line in an unknown form: {line}')


def parse(words: list[str], text: str) -> Command:
    first, *lines = text.splitlines()
    usage = " ".join(first.removeprefix("Usage:").split())
    # The help of riposte-voice calls it "riposte voice".
    command = Command(words, [usage.replace(words[0].replace("-", " "), words[0], 1)])
    is_in_paragraph = False
    for line in lines:
        is_prose = bool(line) and not line.startswith(" ") and not line.endswith(":")
        if is_prose and is_in_paragraph:
            command.paragraphs[-1] += " " + line
        elif is_prose:
            command.paragraphs.append(line)
        elif line.startswith(" "):
            read_indented(command, line)
        is_in_paragraph = is_prose
    for word in alternatives_in(command.usages[0].removeprefix(command.name + " ")):
        command.next_words[word] = ""
    for name, value in re.findall(r"\[(--[\w-]+) ([A-Z]+)\]", command.usages[0]):
        command.options.append(Option(name, value, ""))
    if all(option.name != "--help" for option in command.options):
        command.options.append(Option("--help", "", ""))
    return command


def help_of(program: Path, arguments: list[str]) -> str:
    return subprocess.run([program, *arguments, "--help"], check=True, capture_output=True,
                          encoding="utf-8").stdout


def read_command(program: Path, arguments: list[str], text: str) -> Command:
    """A word that leaves the help as it was is an operand, and no command of its own."""
    command = parse([program.name, *arguments], text)
    for word in command.next_words:
        further = help_of(program, [*arguments, word])
        if further != text:
            command.children.append(read_command(program, [*arguments, word], further))
    return command


def read_program(program: Path) -> Command:
    return read_command(program, [], help_of(program, []))
