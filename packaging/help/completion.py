"""Writes a program's completion for bash, zsh and fish.

Each script first finds the command being typed: the longest run of first words that names one.
"""

import re
from shlex import quote

from commands import Command, Option

BASH = """\
{function}() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
    local command={name} depth options words
    for ((depth = 1; depth < COMP_CWORD; depth++)); do
        case "$command ${{COMP_WORDS[depth]}}" in
        {names}) command+=" ${{COMP_WORDS[depth]}}" ;;
        *) break ;;
        esac
    done
    COMPREPLY=()
    case "$command $previous" in
{values}
    esac
    case $command in
{commands}
    esac
    if [[ $current == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$options" -- "$current")
    elif ((depth == COMP_CWORD)); then
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    fi
}}
complete -o default -F {function} {name}
"""

ZSH = """\
#compdef {name}

local command={name}
while ((CURRENT > 2)); do
    case "$command $words[2]" in
    {names}) command+=" $words[2]" ;;
    *) break ;;
    esac
    shift words
    ((CURRENT--))
done

case $command in
{commands}
esac
"""

FISH = """\
# Whether the command being typed is the first argument; with a second, and nothing follows it yet.
function _{function}_is
    set -l command {name}
    set -l rest (commandline -opc)[2..]
    while set -q rest[1]; and contains -- "$command $rest[1]" {names}
        set command "$command $rest[1]"
        set -e rest[1]
    end
    test "$command" = "$argv[1]"; or return 1
    not set -q argv[2]; or not set -q rest[1]
end

{commands}
"""


def filled(template: str, program: Command, separator: str, **parts: list[str]) -> str:
    return template.format(
        name=program.name, function="_" + program.name.replace("-", "_"),
        names=separator.join(quote(command.name) for command in program.family()),
        **{key: "\n".join(lines) for key, lines in parts.items()})


def bash_value(option: Option) -> str:
    """Without replies, bash offers file names."""
    if option.choices:
        return f'mapfile -t COMPREPLY < <(compgen -W "{" ".join(option.choices)}" -- "$current"); '
    if option.takes_folder:
        return "compopt +o default -o dirnames 2>/dev/null; "
    return "" if option.takes_file else "compopt +o default 2>/dev/null; "


def bash(program: Command) -> str:
    values = [f"    {quote(f'{command.name} {option.name}')}) {bash_value(option)}return 0 ;;"
              for command in program.family() for option in command.options if option.needs_value]
    commands = [f"    {quote(command.name)})"
                f" options={quote(' '.join(option.name for option in command.options))}"
                f" words={quote(' '.join(command.next_words))} ;;" for command in program.family()]
    return filled(BASH, program, " | ", values=values, commands=commands)


def zsh_escaped(text: str) -> str:
    return re.sub(r"([][:\\])", r"\\\1", text)


def zsh_option(option: Option) -> str:
    described = f"*{option.name}[{zsh_escaped(option.text)}]"
    if not option.value:
        return described
    action = " "
    if option.choices:
        action = f"({' '.join(option.choices)})"
    elif option.takes_folder or option.takes_file:
        action = "_files -/" if option.takes_folder else "_files"
    return f"{described}{':' if option.needs_value else '::'}{zsh_escaped(option.value)}:{action}"


def zsh_arguments(command: Command) -> list[str]:
    arguments = [zsh_option(option) for option in command.options]
    if command.next_words:
        words = [word + (r"\:" + quote(zsh_escaped(summary)) if summary else "")
                 for word, summary in command.next_words.items()]
        arguments.append(f"1:command:(({' '.join(words)}))")
    return [*arguments, "*:file:_files"]


def zsh(program: Command) -> str:
    commands = []
    for command in program.family():
        arguments = " \\\n        ".join(quote(each) for each in zsh_arguments(command))
        commands += [f"{quote(command.name)})", f"    _arguments {arguments}", "    ;;"]
    return filled(ZSH, program, " | ", commands=commands)


def fish_value(option: Option) -> str:
    if not option.needs_value:
        return ""
    if option.choices:
        return f" -x -a {quote(' '.join(option.choices))}"
    if option.takes_folder:
        return " -x -a '(__fish_complete_directories)'"
    return " -r" if option.takes_file else " -x"


def fish(program: Command) -> str:
    lines = []
    for command in program.family():
        head = f"complete -c {program.name} -n \"__{program.name.replace('-', '_')}_is"
        head += f" {quote(command.name)}"
        lines += [f'{head} last" -f -a {word} -d {quote(summary)}'
                  for word, summary in command.next_words.items()]
        lines += [f'{head}" -l {option.name[2:]}{fish_value(option)} -d {quote(option.text)}'
                  for option in command.options]
    return filled(FISH, program, " ", commands=lines)
