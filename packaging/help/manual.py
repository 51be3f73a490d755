"""Writes a program's manual page in roff."""

from commands import Command

PROGRAMS = ("riposte", "riposte-bots", "riposte-view")


def escaped(text: str) -> str:
    for character, escape in (("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ('"', r"\(dq")):
        text = text.replace(character, escape)
    return r"\&" + text if text.startswith(".") else text


def usage_lines(command: Command) -> list[str]:
    lines = []
    for usage in command.usages:
        operands = escaped(usage.removeprefix(command.name))
        lines += [rf"\fB{escaped(command.name)}\fR{operands}", ".br"]
    return lines[:-1]


def body_lines(command: Command) -> list[str]:
    lines = [".PP", escaped(command.paragraphs[0])] if command.paragraphs else []
    for word, summary in command.next_words.items():
        if summary:
            lines += [".TP", rf"\fB{word}\fR", escaped(summary)]
    for option in command.options:
        if option.text:
            value = rf" \fI{escaped(option.value)}\fR" if option.value else ""
            lines += [".TP", rf"\fB{escaped(option.name)}\fR{value}", escaped(option.text)]
    for paragraph in command.paragraphs[1:]:
        lines += [".PP", escaped(paragraph)]
    return lines


def page(program: Command, version: str) -> str:
    sentence = program.paragraphs[0].split(". ")[0].rstrip(".")
    lines = [f'.TH {escaped(program.name.upper())} 1 "" "Riposte {version}" "Riposte Manual"',
             ".nh", ".ad l",
             ".SH NAME", escaped(f"{program.name} - {sentence[0].lower()}{sentence[1:]}"),
             ".SH SYNOPSIS", *usage_lines(program),
             ".SH DESCRIPTION", *body_lines(program)]
    if program.children:
        lines.append(".SH COMMANDS")
    for command in list(program.family())[1:]:
        lines += [f".SS {escaped(command.name)}", *usage_lines(command), *body_lines(command)]
    others = [rf"\fB{escaped(name)}\fR(1)" for name in PROGRAMS if name != program.name]
    lines += [".SH SEE ALSO", ", ".join(others), ".PP",
              r"The manual, which is installed in \fIshare/doc/riposte/docs\fR."]
    return "\n".join(lines) + "\n"
