"""The SDK's functions as methods: for each, a signature of src/calls.js and a declaration."""

import re
from dataclasses import dataclass, field

from headers import Array, Function, Handle, Named, Parameter, Pointer, Struct, Type

from .names import camel, documented
from .values import Form, Values, is_text, name_of

CLASSES = {"rp_client": "ClientCalls", "rp_art": "ArtCalls", "rp_director": "DirectorCalls",
           "": "LibraryCalls"}

# src/ calls these itself.
BY_HAND = ("rp_context_create", "rp_client_create", "rp_client_join_link", "rp_client_art",
           "rp_art_create", "rp_art_file", "rp_director_create", "rp_art_open_model",
           "rp_client_add_outfit")

# A page has no UDP, no native modules, and readers of its own for JSON and glTF. Its context lasts
# as long as the instance.
LEFT_OUT = re.compile(r"rp_(resolve|client_(connect|join)|context_\w+|datum_\w+"
                      r"|art_(?!(add|destroy|status|next_problem|line|face|face_morphs)$)\w+)")

MAY_BE_NULL = (("rp_client_look_at", "point"),)
LISTS = {"u32": "Uint32Array", "f32": "Float32Array"}


def target_of(of: Type) -> Type | None:
    """What is pointed at, or the array itself."""
    if isinstance(of, Pointer):
        return of.target
    return of if isinstance(of, Array) else None


def is_writable(of: Type) -> bool:
    if isinstance(of, Array):
        return is_writable(of.item)
    return isinstance(of, Named) and not of.is_const


def owner_of(function: Function) -> str:
    """The handle that it takes first, or ""."""
    target = target_of(function.parameters[0].type) if function.parameters else None
    return name_of(target) if target and name_of(target) in CLASSES else ""


@dataclass
class Method:
    function: Function
    values: Values
    parameters: dict[str, str] = field(default_factory=dict)  # their types, by name
    inputs: list[str] = field(default_factory=list)
    outputs: dict[str, Form] = field(default_factory=dict)
    list_of: Form | None = None

    def __post_init__(self) -> None:
        self.owner = owner_of(self.function)
        self.name = camel(self.function.name.removeprefix(f"{self.owner or 'rp'}_"))
        rest = list(self.function.parameters[1 if self.owner else 0:])
        while rest:
            parameter = rest.pop(0)
            is_counted = (isinstance(parameter.type, Pointer) and len(rest) > 0
                          and rest[0].type == Named("size_t"))
            self.take(parameter, is_counted)
            if is_counted:
                rest.pop(0)
        self.answer, self.answer_type = self.answering()

    def take(self, parameter: Parameter, is_counted: bool) -> None:
        name = camel(parameter.name)
        target = target_of(parameter.type)
        is_handle = target and isinstance(self.values.api.named.get(name_of(target)), Handle)
        is_output = target is not None and is_writable(target)
        if target == Named("rp_art"):
            self.parameters[name] = f"{CLASSES['rp_art']} | null"
            self.inputs.append("givenHandle")
            return
        if is_handle or self.list_of or (self.outputs and not is_output):
            raise ValueError(f"{self.function.name}: no rule fits {parameter.name}; see BY_HAND")
        if target and is_output and is_counted:
            self.list_of = self.values.form_of(target)
        elif target and is_output:
            self.outputs[name] = self.values.form_of(target)
        elif is_counted:
            self.parameters[name] = "Uint8Array | string"
            self.inputs.append("givenBytes")
        else:
            self.take_value(parameter, parameter.type if is_text(parameter.type) else target)

    def take_value(self, parameter: Parameter, target: Type | None) -> None:
        form = self.values.form_of(target or parameter.type)
        declaration = self.values.api.named.get(name_of(target)) if target else None
        has_defaults = isinstance(declaration, Struct) and any(
            each.name in ("size", "reserved") and not each.is_in_union
            for each in declaration.fields)
        may_be_null = (self.function.name, parameter.name) in MAY_BE_NULL
        shown = f"Partial<{form.type}>" if has_defaults else form.type
        self.parameters[camel(parameter.name)] = f"{shown} | null" if may_be_null else shown
        self.inputs.append(f"{'givenOrNull' if may_be_null else 'given'}({form.codec})")

    def answering(self) -> tuple[list[str], str]:
        """The rest of its signature, and the type of its answer."""
        result = name_of(self.function.result)
        if self.list_of:
            item = self.list_of
            return [f"list: {item.codec}"], LISTS.get(item.codec, f"{item.type}[]")
        is_query = self.name in ("errorCode", "status")
        if not self.outputs and (result not in ("void", "rp_result") or is_query):
            form = self.values.form_of(self.function.result)
            return [f"returns: {form.codec}"], form.type
        codecs = ", ".join(f"{name}: {form.codec}" for name, form in self.outputs.items())
        answer = [f"outputs: {{{codecs}}}"] if codecs else []
        if result == "bool":
            return [*answer, "mayDecline: true"], f"{self.output_type()} | null"
        if result == "rp_result":
            answer.append(f"result: {self.values.form_of(self.function.result).codec}")
        return answer, self.output_type()

    def output_type(self) -> str:
        if len(self.outputs) <= 1:
            return next((form.type for form in self.outputs.values()), "void")
        return "{" + ", ".join(f"{name}: {form.type}" for name, form in self.outputs.items()) + "}"

    def signature(self) -> str:
        parts = [f"name: '{self.function.name}'", f"inputs: [{', '.join(self.inputs)}]"]
        return f"const {self.function.name} = {{{', '.join(parts + self.answer)}}};"

    def definition(self) -> str:
        passed = ", ".join([self.function.name, *self.parameters])
        head = f"{self.name}({', '.join(self.parameters)})"
        return f"  {head} {{\n    return this.call({passed});\n  }}"

    def declaration(self) -> str:
        parameters = ", ".join(f"{name}: {shown}" for name, shown in self.parameters.items())
        comment = f"{self.function.name}. {self.function.comment}"
        return documented(comment, f"{self.name}({parameters}): {self.answer_type};", "  ")


def methods_of(values: Values) -> list[Method]:
    return [Method(function, values) for function in values.api.all(Function)
            if function.name not in BY_HAND and not LEFT_OUT.fullmatch(function.name)]
