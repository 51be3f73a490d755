"""The C++ wrapper's member functions, and its conversions of axes."""

from pathlib import Path

from headers import ROOT, Api, Array, Named, Pointer, Struct, Type

from .calls import Argument, Call, Role, conversions, has_size, methods, pointed_name
from .text import NOTICE, filled, wrapped

WRITTEN_BY_HAND = {
    "rp_client": {"destroy", "poll", "art", "aim_at", "join_link"},
    "rp_art": {"destroy", "file", "next_problem"},
}
WRAPPERS = {"char": "std::string_view", "rp_datum": "Datum", "rp_art_model": "Model",
            "rp_cutscene": "Cutscene"}

OPENING = f"""// {NOTICE}
// Include riposte/client.hpp.
#ifndef RIPOSTE_CPP_CALLS_HPP
#define RIPOSTE_CPP_CALLS_HPP

#include "riposte/cpp/views.hpp"

namespace riposte {{"""


def spelled(of: Type) -> str:
    """As it stands before a name."""
    if isinstance(of, Pointer):
        return f"{spelled(of.target)}{'const *' if isinstance(of.target, Pointer) else '*'}"
    if isinstance(of, Array):
        return f"std::array<{bare(of.item)}, {of.length}> "
    assert isinstance(of, Named)
    return f"const {of.name} " if of.is_const else f"{of.name} "


def bare(of: Type) -> str:
    return spelled(of).removeprefix("const ").strip()


def is_sized(api: Api, argument: Argument) -> bool:
    declaration = api.named.get(bare(argument.type))
    return isinstance(declaration, Struct) and has_size(declaration)


def parameter(api: Api, argument: Argument) -> str:
    name = argument.name
    if argument.role == Role.READ and is_sized(api, argument):
        return f"{bare(argument.type)} {name}"
    by_role = {
        Role.TEXT: f"Text {name}",
        Role.BYTES: f"std::string_view {name}",
        Role.READ: f"const {bare(argument.type)} &{name}",
        Role.OPTIONAL: f"const std::optional<{bare(argument.type)}> &{name}",
        Role.LIST: f"std::vector<{bare(argument.type)}> storage = {{}}",
    }
    default = {"target": " = 0", "named_at": " = nullptr"}.get(name, "")
    return by_role.get(argument.role, f"{spelled(argument.type)}{name}{default}")


def passed(argument: Argument) -> str:
    name = argument.name
    address = f"{name}.data()" if isinstance(argument.type, Array) else f"&{name}"
    by_role = {
        Role.VALUE: name,
        Role.TEXT: f"{name}.c_str()",
        Role.BYTES: f"{name}.data(), {name}.size()",
        Role.OPTIONAL: f"{name} ? &*{name} : nullptr",
    }
    return by_role.get(argument.role, address)


def output_body(call: Call, arguments: list[str], indent: str) -> tuple[str, list[str]]:
    output, = call.of_role(Role.WRITTEN)
    item = bare(output.type)
    lines = [f"{indent}{item} {output.name}{{}};"]
    if call.function.result == Named("bool"):
        lines.append(filled(f"{indent}bool is_there = {call.function.name}(", arguments, ");"))
        lines.append(f"{indent}return is_there ? std::make_optional({output.name}) : std::nullopt;")
        return f"std::optional<{item}>", lines
    lines.append(filled(f"{indent}rp_result code = {call.function.name}(", arguments, ");"))
    return f"Result<{item}>", [*lines, f"{indent}return {{code, {output.name}}};"]


def body(call: Call, arguments: list[str], indent: str) -> tuple[str, list[str]]:
    """The type that it returns, and its lines."""
    function = call.function
    for listed in call.of_role(Role.LIST):
        arguments = ["std::move(storage)", function.name, *arguments]
        return (f"std::vector<{bare(listed.type)}>",
                [filled(f"{indent}return detail::list(", arguments, ");")])
    if call.of_role(Role.WRITTEN):
        return output_body(call, arguments, indent)
    wrapper = WRAPPERS.get(pointed_name(function.result), "")
    wrapper = "Status" if function.result == Named("rp_result") else wrapper
    if wrapper:
        maker = "detail::view" if wrapper == "std::string_view" else wrapper
        return wrapper, [filled(f"{indent}return {maker}({function.name}(", arguments, "));")]
    giving = "" if function.result == Named("void") else "return "
    return bare(function.result), [filled(f"{indent}{giving}{function.name}(", arguments, ");")]


def definition(api: Api, call: Call, is_member: bool) -> str:
    outer = "    " if is_member else ""
    arguments = ["get()"] * is_member
    arguments += [passed(each) for each in call.arguments if each.role != Role.LIST]
    result, lines = body(call, arguments, outer + "    ")
    sizing = [f"{outer}    {each.name}.size = sizeof {each.name};"
              for each in call.of_role(Role.READ) if is_sized(api, each)]
    parameters = [parameter(api, each) for each in call.inputs + call.of_role(Role.LIST)]
    is_const = is_member and spelled(call.function.parameters[0].type).startswith("const ")
    head = filled(f"{outer or 'inline '}{result} {call.name}(", parameters,
                  ") const {" if is_const else ") {")
    comment = wrapped(call.function.comment, f"{outer}// ")
    return "\n".join([*comment, head, *sizing, *lines, f"{outer}}}"])


def calls_class(api: Api, name: str, owner: str) -> str:
    members = [definition(api, each, True) for each in methods(api, owner, WRITTEN_BY_HAND[owner])]
    opening = (f"class {name} : public Owner<{owner}, {owner}_destroy> {{\n"
               "  public:\n    using Owner::Owner;")
    return "\n\n".join([opening, *members]) + "\n};"


def files(api: Api) -> dict[Path, str]:
    parts = [OPENING, *(definition(api, each, False) for each in conversions(api)),
             "namespace detail {", calls_class(api, "ClientCalls", "rp_client"),
             calls_class(api, "ArtCalls", "rp_art"),
             "} // namespace detail\n} // namespace riposte", "#endif\n"]
    return {ROOT / "client_sdk/bindings/cpp/include/riposte/cpp/calls.hpp": "\n\n".join(parts)}
