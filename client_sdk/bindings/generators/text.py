"""Lays out generated code."""

import textwrap

WIDTH = 100
NOTICE = "Generated from the C headers by client_sdk/bindings/generate.py. Do not edit."


def filled(opening: str, items: list[str], closing: str) -> str:
    """Items with commas between them, on as few lines as they fit."""
    indent = " " * (len(opening) - len(opening.lstrip()) + 8)
    whole = opening + ", ".join(items) + closing
    if len(whole) <= WIDTH:
        return whole
    pieces = [f"{item}," for item in items[:-1]] + [items[-1] + closing]
    lines = [opening.rstrip(), indent + pieces[0]]
    for piece in pieces[1:]:
        if len(lines[-1]) + 1 + len(piece) <= WIDTH:
            lines[-1] += f" {piece}"
        else:
            lines.append(indent + piece)
    return "\n".join(lines)


def wrapped(text: str, prefix: str) -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=prefix, subsequent_indent=prefix,
                         break_on_hyphens=False)
