"""Usage: write_calls.py OUTPUT   Writes the table of calls.h: one for each public function."""

import sys
from pathlib import Path

import public_headers
from public_headers import Function

HANDLES = ("context", "client", "art", "director", "server_game", "server")


def handle_in(type_: str) -> str:
    name = type_.removeprefix("const rp_").removeprefix("rp_").removesuffix(" *")
    return name if name in HANDLES else ""


def argument(type_: str) -> str:
    if handle_in(type_):
        return f"given->{handle_in(type_)}"
    if "(" in type_ or "rp_datum" in type_ or "rp_art_model" in type_:
        return "NULL"
    if "*" in type_ or "[" in type_:
        return "given->pointer"
    if type_ == "rp_vector":
        return "(rp_vector){given->real, given->real, given->real}"
    source = {"float": "real", "double": "real", "size_t": "size"}.get(type_, "whole")
    return f"({type_})given->{source}"


def body(function: Function) -> str:
    call = f"{function.name}({', '.join(argument(each.type) for each in function.parameters)})"
    if function.result == "void":
        return f"{call};\n    return 0;"
    if function.result == "rp_result":
        return f"return {call};"
    if function.result == "const char *":
        return f"const char *text = {call};\n    return text != NULL && text[0] != 0;"
    return f"{function.result} value = {call};\n    return has_set_bit(&value, sizeof value);"


def row(function: Function) -> str:
    handles = [handle_in(each.type) for each in function.parameters[:1]]
    gives_result = "true" if function.result == "rp_result" else "false"
    return f'    {{"{function.name}", "{"".join(handles)}", {gives_result}, call_{function.name}}},'


def main(output: str) -> None:
    functions = public_headers.functions(public_headers.code(public_headers.FOLDERS))
    lines = ['#include "abi/calls.h"']
    for function in functions:
        lines += [f"static uint32_t call_{function.name}(const call_arguments *given) {{",
                  "    (void)given;", f"    {body(function)}", "}"]
    lines += ["const public_call public_calls[] = {", *map(row, functions), "    {0}};", ""]
    Path(output).write_text("\n".join(lines))


if __name__ == "__main__":
    main(sys.argv[1])
