"""Usage: python3 -m web.generator BUILD_FOLDER, with client_sdk/bindings on the path."""

import json
import sys
from pathlib import Path

from headers import Enumeration, Named, layout_assertions, read_client

from .methods import BY_HAND, CLASSES, Method, methods_of
from .values import INNER_STRUCTS, Values

NOTICE = "// Generated from Riposte's C headers."
IMPORTS = """\
import {Caller, given, givenBytes, givenHandle, givenOrNull} from './calls.js';
import {array, characters, enumeration, f32, f64, flag, i32, span, struct, text, u16, u32, u64, u8,
  variant} from './codecs.js';"""


def classes(methods: list[Method], are_declarations: bool) -> list[str]:
    texts = []
    for owner, name in CLASSES.items():
        members = [each.declaration() if are_declarations else each.definition()
                   for each in methods if each.owner == owner]
        texts.append("\n".join([f"export class {name} extends Caller {{", *members, "}"]))
    return texts


def api_code(values: Values, methods: list[Method]) -> list[str]:
    return [IMPORTS,
            "export const WASM_URL = new URL('riposte.wasm', import.meta.url);",
            "export const codecs = {};",
            *(f"codecs.{name} = {codec};" for name, codec in values.codecs.items()),
            "\n".join(method.signature() for method in methods),
            *classes(methods, are_declarations=False)]


def api_types(values: Values, methods: list[Method]) -> list[str]:
    codec_names = " | ".join(map(repr, values.codecs))
    return ["import {Caller} from './calls.js';\nimport {Codec} from './codecs.js';",
            f"import {{{', '.join(values.types)}}} from './types.js';",
            "export * from './types.js';",
            "export const WASM_URL: URL;",
            f"export const codecs: Record<{codec_names}, Required<Codec>>;",
            *classes(methods, are_declarations=True)]


def constants(values: Values) -> list[str]:
    """Such as INPUT_HOLDS_MOMENT: those that belong to no type."""
    return [f"export const {value.name.removeprefix('RP_')} = {value.value};"
            for group in values.api.all(Enumeration) if not group.name for value in group.values]


def main() -> None:
    build = Path(sys.argv[1])
    values = Values(read_client())
    for name in (*INNER_STRUCTS, "rp_severity"):
        values.form_of(Named(name))
    methods = methods_of(values)
    library = build / "package/lib"
    library.mkdir(parents=True, exist_ok=True)
    for name, parts in {"api.js": api_code(values, methods),
                        "api.d.ts": api_types(values, methods),
                        "types.js": constants(values),
                        "types.d.ts": [*constants(values), *values.types.values()]}.items():
        (library / name).write_text("\n\n".join([NOTICE, *parts]) + "\n", encoding="utf-8")
    exports = ["malloc", "free", *BY_HAND, *(method.function.name for method in methods)]
    (build / "exports.json").write_text(json.dumps([f"_{name}" for name in exports]))
    layouts = {struct.name: values.layouts.of(struct) for struct in values.structs}
    (build / "layouts.c").write_text(layout_assertions(values.api, layouts))


main()
