"""The SDK's types: for each, a codec of src/codecs.js and a type for TypeScript."""

import re
from dataclasses import dataclass

from headers import Alias, Api, Array, Enumeration, Field, Layouts, Named, Pointer, Struct, Type

from .names import camel, documented, type_name, words_of


@dataclass(frozen=True)
class Form:
    codec: str
    type: str


@dataclass(frozen=True)
class Member:
    name: str
    offset: int
    form: Form
    comment: str


ADDRESS = Form("u32", "number")
TEXT = Form("text", "string")
SCALARS = {
    "bool": Form("flag", "boolean"), "uint8_t": Form("u8", "number"),
    "uint16_t": Form("u16", "number"), "int32_t": Form("i32", "number"),
    "uint32_t": Form("u32", "number"), "size_t": Form("u32", "number"),
    "uint64_t": Form("u64", "number"), "float": Form("f32", "number"),
    "double": Form("f64", "number"),
}

# Pointers that the next field counts.
SPANS = {
    ("rp_message_event", "bytes"): Form("span(Uint8Array)", "Uint8Array"),
    ("rp_piece_info", "parts"): Form("span(Uint32Array)", "Uint32Array"),
}

# Only the binding sees these. It fills in their addresses and hooks as numbers.
INNER_STRUCTS = ("rp_context_options", "rp_client_options", "rp_link", "rp_link_message")
RAW_STRUCTS = ("rp_link_message",)


def is_text(of: Type) -> bool:
    return of == Pointer(Named("char", is_const=True))


class Values:
    """Gathers the declarations of the types that are asked for, each after those that it uses."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self.layouts = Layouts(api, pointer_bytes=4)
        self.codecs: dict[str, str] = {}
        self.types: dict[str, str] = {}
        self.structs: list[Struct] = []

    def form_of(self, of: Type) -> Form:
        if isinstance(of, Array):
            return self.form_of_array(of)
        if not isinstance(of, Named):
            return TEXT if is_text(of) else ADDRESS
        if of.name in SCALARS:
            return SCALARS[of.name]
        name = type_name(of.name)
        declaration = self.api.named[of.name]
        if isinstance(declaration, Alias):
            target = self.form_of(declaration.type)
            code = f"export type {name} = {target.type};"
            self.types[name] = documented(declaration.comment, code)
            return Form(target.codec, name)
        if name not in self.codecs and isinstance(declaration, Enumeration):
            self.add_enumeration(name, declaration)
        elif name not in self.codecs and isinstance(declaration, Struct):
            self.add_struct(name, declaration)
        return Form(f"codecs.{name}", name)

    def form_of_array(self, of: Array) -> Form:
        if of.item == Named("char"):
            return Form(f"characters({of.length})", "string")
        item = self.form_of(of.item)
        return Form(f"array({item.codec}, {of.length})", f"{item.type}[]")

    def add_enumeration(self, name: str, enumeration: Enumeration) -> None:
        words = words_of(enumeration)
        self.codecs[name] = f"enumeration({words})"
        choices = " | ".join(map(repr, [*words, "unknown"]))
        self.types[name] = documented(enumeration.comment, f"export type {name} = {choices};")

    def add_struct(self, name: str, struct: Struct) -> None:
        self.structs.append(struct)
        members = self.members_of(struct)
        size = self.layouts.of(struct).size
        if any(field.is_in_union for field in struct.fields):
            self.add_variant(name, struct, members)
            return
        options = ", {statesSize: true}" if struct.fields[0].name == "size" else ""
        self.codecs[name] = f"struct({size}, {fields_of(members)}{options})"
        if struct.name not in INNER_STRUCTS:
            lines = [documented(each.comment, f"{each.name}: {each.form.type};", "  ")
                     for each in members]
            code = "\n".join([f"export interface {name} {{", *lines, "}"])
            self.types[name] = documented(struct.comment, code)

    def add_variant(self, name: str, struct: Struct, members: list[Member]) -> None:
        """The comment on each kind begins with the name of the member that is set, if one is."""
        kind, *others = members
        kinds = self.api.named[name_of(struct.fields[0].type)]
        assert isinstance(kinds, Enumeration)
        forms = []
        choices = ["{kind: 'unknown'}"]
        unused = {each.name for each in others}
        for word, value in zip(words_of(kinds), kinds.values):
            named = camel(re.split(r"\W", value.comment)[0])
            own = [each for each in others if each.name == named]
            unused.discard(named)
            forms.append(f"  {word}: {fields_of(own, '  ')},\n")
            rest = "".join(f", {each.name}: {each.form.type}" for each in own)
            choices.append(f"{{kind: '{word}'{rest}}}")
        if unused:
            raise ValueError(f"{struct.name}: no comment in {kinds.name} begins with {unused}")
        size = self.layouts.of(struct).size
        self.codecs[name] = f"variant({size}, {kind.form.codec}, {{\n{''.join(forms)}}})"
        self.types[name] = f"export type {name} =\n  " + " |\n  ".join(choices) + ";"

    def members_of(self, struct: Struct) -> list[Member]:
        offsets = self.layouts.of(struct).offsets
        members = []
        for before, field in zip([None, *struct.fields], struct.fields):
            form = self.form_of_field(struct, before, field)
            if form is not None:
                members.append(Member(camel(field.name), offsets[field.name], form, field.comment))
        return members

    def form_of_field(self, struct: Struct, before: Field | None, field: Field) -> Form | None:
        """None for a field that JavaScript does not see."""
        is_size = field.name == "size" if before is None else (struct.name, before.name) in SPANS
        if is_size or field.name == "reserved":
            return None
        if struct.name in RAW_STRUCTS:
            return ADDRESS
        if (struct.name, field.name) in SPANS:
            return SPANS[struct.name, field.name]
        is_address = isinstance(field.type, Pointer) and not is_text(field.type)
        return None if is_address and struct.name not in INNER_STRUCTS else self.form_of(field.type)


def name_of(of: Type) -> str:
    return of.name if isinstance(of, Named) else ""


def fields_of(members: list[Member], indent: str = "") -> str:
    lines = [f"{indent}  {each.name}: [{each.offset}, {each.form.codec}],\n" for each in members]
    return f"{{\n{''.join(lines)}{indent}}}" if lines else "{}"
