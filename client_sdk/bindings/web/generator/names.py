"""C's names and comments, as JavaScript has them."""

import os.path
import textwrap

from headers import Enumeration


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def type_name(name: str) -> str:
    """The DOM has an Event of its own."""
    return "ClientEvent" if name == "rp_event" else camel(name.removeprefix("rp"))


def words_of(enumeration: Enumeration) -> dict[str, int]:
    """RP_CUE_ADDED is 'added': the words that all of the values begin with are left out."""
    shared = os.path.commonprefix([value.name for value in enumeration.values])
    start = shared.rindex("_") + 1
    return {value.name[start:].lower().removeprefix("error_"): value.value
            for value in enumeration.values}


def documented(comment: str, code: str, indent: str = "") -> str:
    lines = textwrap.wrap(" ".join(comment.split()).replace("*/", "* /"), 92)
    if len(lines) > 1:
        lines = ["/**", *(f" * {line}" for line in lines), " */"]
    elif lines:
        lines = [f"/** {lines[0]} */"]
    return textwrap.indent("\n".join([*lines, code]), indent)
