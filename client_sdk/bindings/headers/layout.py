"""Where fields lie, on platforms that align every number to its own size."""

from __future__ import annotations

from dataclasses import dataclass, field

from .declarations import Api, Array, Named, Struct, Type

NUMBER_BYTES = {
    "bool": 1, "char": 1, "uint8_t": 1, "uint16_t": 2, "int32_t": 4, "uint32_t": 4, "float": 4,
    "uint64_t": 8, "double": 8,
}


@dataclass(frozen=True)
class Layout:
    size: int
    alignment: int
    offsets: dict[str, int] = field(default_factory=dict)


def rounded_up(offset: int, alignment: int) -> int:
    return offset + -offset % alignment


class Layouts:
    def __init__(self, api: Api, pointer_bytes: int) -> None:
        self.api = api
        self.pointer = Layout(pointer_bytes, pointer_bytes)

    def of(self, subject: Type | Struct) -> Layout:
        if isinstance(subject, Struct):
            return self.of_struct(subject)
        resolved = self.api.resolve(subject)
        if isinstance(resolved, Array):
            item = self.of(resolved.item)
            return Layout(item.size * resolved.length, item.alignment)
        if not isinstance(resolved, Named) or resolved.name == "size_t":
            return self.pointer
        declaration = self.api.named.get(resolved.name)
        if isinstance(declaration, Struct):
            return self.of_struct(declaration)
        return Layout(NUMBER_BYTES[resolved.name], NUMBER_BYTES[resolved.name])

    def of_struct(self, struct: Struct) -> Layout:
        offsets = {}
        end = 0
        alignment = 1
        runs = [[each] for each in struct.fields if not each.is_in_union]
        runs.append([each for each in struct.fields if each.is_in_union])
        for overlapping in filter(None, runs):
            layouts = [self.of(each.type) for each in overlapping]
            strictest = max(layout.alignment for layout in layouts)
            start = rounded_up(end, strictest)
            offsets.update({each.name: start for each in overlapping})
            end = start + max(layout.size for layout in layouts)
            alignment = max(alignment, strictest)
        return Layout(rounded_up(end, alignment), alignment, offsets)


def layout_assertions(api: Api, layouts: dict[str, Layout]) -> str:
    """C11 that compiles only if the compiler lays out these structs in the same way."""
    lines = [f"#include <{header.name}>" for header in api.headers]
    for name, layout in layouts.items():
        lines.append(f'_Static_assert(sizeof({name}) == {layout.size}, "{name}");')
        for member, offset in layout.offsets.items():
            claim = f"offsetof({name}, {member}) == {offset}"
            lines.append(f'_Static_assert({claim}, "{name}.{member}");')
    return "\n".join(lines) + "\n"
