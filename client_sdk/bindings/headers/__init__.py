"""Reads Riposte's public C headers, for whatever is generated from them. It needs pycparser."""

from .declarations import (
    Alias, Api, Array, Callback, Constant, Declaration, Enumeration, Field, Function, Handle,
    Header, Named, Note, Parameter, Pointer, Signature, Struct, Type)
from .layout import Layout, Layouts, layout_assertions
from .output import write_or_check
from .reading import ROOT, read_client, read_server

__all__ = [
    "Alias", "Api", "Array", "Callback", "Constant", "Declaration", "Enumeration", "Field",
    "Function", "Handle", "Header", "Layout", "Layouts", "Named", "Note", "Parameter", "Pointer",
    "ROOT", "Signature", "Struct", "Type", "layout_assertions", "read_client", "read_server",
    "write_or_check",
]
