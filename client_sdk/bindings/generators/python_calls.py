"""The methods of a client, and the conversions of axes."""

from pathlib import Path

from headers import Api, Array, Named, Struct

from .calls import Argument, Call, Role, conversions, methods
from .python_names import PACKAGE, annotation, c_type, docstring, identifier, module
from .text import filled

WRITTEN_BY_HAND = {"destroy", "error", "error_code", "join", "join_link", "update", "poll", "art",
                   "add_outfit"}

# The kind in which a name is looked up, for each parameter that is an rp_id.
KINDS = {"button": "BUTTON", "what": "ABILITY", "ability": "ABILITY", "message": "MESSAGE",
         "tag": "TAG", "wanted": "TAG", "attribute": "ATTRIBUTE", "pawn": "PAWN", "rig": "RIG"}

IMPORTS = """import ctypes as c

from . import enums, raw, values
from .conversion import encoded, from_c, to_c
from .handle import Handle
from .vector import Vector"""

CLASS_OPENING = '''class ClientCalls(Handle):
    """A method for each rp_client_ function. It raises `Error` where that fails."""

    def _id(self, kind: enums.Kind, subject: int | str) -> int:
        return self.find(kind, subject) if isinstance(subject, str) else subject'''

AXES_IMPORTS = """import ctypes as c

from . import enums, raw, values
from .conversion import from_c, to_c
from .handle import call
from .vector import Vector"""


def takes_name(argument: Argument) -> bool:
    return argument.type == Named("rp_id") and argument.name in KINDS


def hint_of(api: Api, argument: Argument) -> str:
    return annotation(api, argument.type, "values.")


def parameter(api: Api, argument: Argument) -> str:
    if argument.name == "art":
        return "art: Handle | None"
    hint = "bytes" if argument.role == Role.BYTES else hint_of(api, argument)
    if takes_name(argument):
        hint += " | str"
    if argument.role == Role.OPTIONAL:
        hint += " | None"
    default = " = 0" if argument.name == "target" else ""
    return f"{identifier(argument.name)}: {hint}{default}"


def passed(api: Api, argument: Argument) -> str:
    name = identifier(argument.name)
    spelling = c_type(api, argument.type, "raw.")
    if argument.role == Role.WRITTEN:
        return name
    if argument.name == "art":
        return "art and art.handle"
    if argument.role == Role.TEXT:
        return f"encoded({name})"
    if argument.role == Role.BYTES:
        return f"{name}, len({name})"
    if takes_name(argument):
        return f"self._id(enums.Kind.{KINDS[argument.name]}, {name})"
    is_struct = isinstance(api.named.get(spelling.removeprefix("raw.")), Struct)
    return f"to_c({spelling}, {name})" if is_struct or isinstance(argument.type, Array) else name


def list_body(api: Api, call: Call, arguments: list[str], indent: str) -> tuple[str, list[str]]:
    listed, = call.of_role(Role.LIST)
    item = hint_of(api, listed)
    leading = [item, c_type(api, listed.type, "raw.")]
    return f"list[{item}]", [filled(f"{indent}return self._list(", leading + arguments, ")")]


def output_body(api: Api, call: Call, invocation: str, arguments: list[str],
                indent: str) -> tuple[str, list[str]]:
    outputs = call.of_role(Role.WRITTEN)
    lines = []
    for each in outputs:
        spelling = c_type(api, each.type, "raw.")
        maker = f"({spelling})" if isinstance(each.type, Array) else spelling
        lines.append(f"{indent}{each.name} = {maker}()")
    hints = [hint_of(api, each) for each in outputs]
    hint = f"tuple[{', '.join(hints)}]" if len(hints) > 1 else "".join(hints) or "None"
    given = ", ".join(f"tuple({each.name})" if isinstance(each.type, Array)
                      else f"from_c({hint_of(api, each)}, {each.name})" for each in outputs)
    if call.function.result == Named("bool"):
        lines.append(filled(f"{indent}is_there = {invocation}(", arguments, ")"))
        return f"{hint} | None", [*lines, f"{indent}return {given} if is_there else None"]
    lines.append(filled(f"{indent}{invocation}(", arguments, ")"))
    return hint, lines + ([f"{indent}return {given}"] if outputs else [])


def body(api: Api, call: Call, invocation: str, indent: str) -> tuple[str, list[str]]:
    """The annotation of what it returns, and its lines."""
    arguments = [f'"{call.function.name}"']
    arguments += [passed(api, each) for each in call.arguments if each.role != Role.LIST]
    if call.of_role(Role.LIST):
        return list_body(api, call, arguments, indent)
    if call.of_role(Role.WRITTEN) or call.function.result in (Named("void"), Named("rp_result")):
        return output_body(api, call, invocation, arguments, indent)
    hint = annotation(api, call.function.result, "values.")
    return hint, [filled(f"{indent}result = {invocation}(", arguments, ")"),
                  f"{indent}return from_c({hint}, result)"]


def definition(api: Api, call: Call, is_method: bool) -> str:
    outer = "    " if is_method else ""
    hint, lines = body(api, call, "self._call" if is_method else "call", outer + "    ")
    parameters = ["self"] * is_method + [parameter(api, each) for each in call.inputs]
    return "\n".join([filled(f"{outer}def {call.name}(", parameters, f") -> {hint}:"),
                      *docstring(call.function.comment, outer + "    "), *lines])


def files(api: Api) -> dict[Path, str]:
    members = [definition(api, each, True) for each in methods(api, "rp_client", WRITTEN_BY_HAND)]
    functions = [definition(api, each, False) for each in conversions(api)]
    return {
        PACKAGE / "client_calls.py": module("The plain part of `Client`.", IMPORTS,
                                            "\n\n".join([CLASS_OPENING, *members])),
        PACKAGE / "axes.py": module("From Riposte's units and axes to an engine's, and back.",
                                    AXES_IMPORTS, *functions),
    }
