"""Reads a compiler's index store through libIndexStore (indexstore/indexstore.h)."""

from __future__ import annotations

import ctypes
import os
from ctypes import CFUNCTYPE, Structure, byref, c_bool, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path
from typing import Any, Callable, NamedTuple

# Kinds of symbol.
MODULE, EXTENSION, CONSTRUCTOR, PARAMETER = 1, 9, 22, 25
TYPES = (5, 6, 7, 8, 10, 11)  # enum, struct, class, protocol, union, alias
CALLABLES = (4, 12, 16, 17, 18, CONSTRUCTOR)  # macro, function, and three kinds of method

# Roles of an occurrence.
DEFINITION, IMPLICIT, OVERRIDE_OF = 1 << 1, 1 << 8, 1 << 11

GENERIC_PARAMETER = 1013  # a subkind of symbol
LOCAL = 1 << 7  # a property of a symbol
RECORD = 2  # a kind of dependency


class Symbol(NamedTuple):
    usr: str
    name: str  # with its labels: "turn(left:)"
    kind: int
    local: bool
    generic: bool  # it is a generic parameter


class Occurrence(NamedTuple):
    line: int  # from 1
    column: int  # in bytes, from 1
    symbol: Symbol
    roles: int
    overridden: tuple[Symbol, ...]  # the members whose place it takes, and the requirements that it meets


class Text(Structure):
    _fields_ = (("data", c_void_p), ("length", c_size_t))

    def __bytes__(self) -> bytes:
        return ctypes.string_at(self.data, self.length)


OnName = CFUNCTYPE(c_bool, c_void_p, Text)
OnItem = CFUNCTYPE(c_bool, c_void_p, c_void_p)

# The result of each function, then its parameters.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "store_create": (c_void_p, c_char_p, c_void_p),
    "store_dispose": (None, c_void_p),
    "store_units_apply_f": (c_bool, c_void_p, c_uint, c_void_p, OnName),
    "unit_reader_create": (c_void_p, c_void_p, c_char_p, c_void_p),
    "unit_reader_dispose": (None, c_void_p),
    "unit_reader_get_main_file": (Text, c_void_p),
    "unit_reader_dependencies_apply_f": (c_bool, c_void_p, c_void_p, OnItem),
    "unit_dependency_get_kind": (c_int, c_void_p),
    "unit_dependency_get_name": (Text, c_void_p),
    "record_reader_create": (c_void_p, c_void_p, c_char_p, c_void_p),
    "record_reader_dispose": (None, c_void_p),
    "record_reader_occurrences_apply_f": (c_bool, c_void_p, c_void_p, OnItem),
    "occurrence_get_symbol": (c_void_p, c_void_p),
    "occurrence_get_roles": (c_uint64, c_void_p),
    "occurrence_get_line_col": (None, c_void_p, c_void_p, c_void_p),
    "occurrence_relations_apply_f": (c_bool, c_void_p, c_void_p, OnItem),
    "symbol_relation_get_roles": (c_uint64, c_void_p),
    "symbol_relation_get_symbol": (c_void_p, c_void_p),
    "symbol_get_usr": (Text, c_void_p),
    "symbol_get_name": (Text, c_void_p),
    "symbol_get_kind": (c_int, c_void_p),
    "symbol_get_subkind": (c_int, c_void_p),
    "symbol_get_properties": (c_uint64, c_void_p),
}


class Reader:
    def __init__(self, library: Path) -> None:
        loaded = ctypes.CDLL(str(library))
        self.call: dict[str, Any] = {}
        for name, (result, *parameters) in FUNCTIONS.items():
            self.call[name] = function = loaded["indexstore_" + name]
            function.restype, function.argtypes = result, parameters

    def read(self, folder: Path) -> dict[str, list[Occurrence]]:
        """Return the occurrences in each file that the compiler got through."""
        store = self.call["store_create"](bytes(folder), None)
        units: list[bytes] = []
        self.call["store_units_apply_f"](store, 1, None, OnName(applier(lambda name: units.append(bytes(name)))))
        files = dict(self.unit(store, name) for name in units)
        self.call["store_dispose"](store)
        return files

    def unit(self, store: int, name: bytes) -> tuple[str, list[Occurrence]]:
        found: list[Occurrence] = []

        def add(dependency: int) -> None:
            if self.call["unit_dependency_get_kind"](dependency) == RECORD:
                record = self.call["record_reader_create"](store, bytes(self.call["unit_dependency_get_name"](dependency)), None)
                self.each("record_reader_occurrences_apply_f", record, lambda item: found.append(self.occurrence(item)))
                self.call["record_reader_dispose"](record)

        unit = self.call["unit_reader_create"](store, name, None)
        file = os.fsdecode(bytes(self.call["unit_reader_get_main_file"](unit)))
        self.each("unit_reader_dependencies_apply_f", unit, add)
        self.call["unit_reader_dispose"](unit)
        return file, found

    def occurrence(self, item: int) -> Occurrence:
        line, column, roles = c_uint(), c_uint(), self.call["occurrence_get_roles"](item)
        self.call["occurrence_get_line_col"](item, byref(line), byref(column))
        overridden: list[Symbol] = []

        def add(relation: int) -> None:
            if self.call["symbol_relation_get_roles"](relation) & OVERRIDE_OF:
                overridden.append(self.symbol(self.call["symbol_relation_get_symbol"](relation)))

        if roles & OVERRIDE_OF:
            self.each("occurrence_relations_apply_f", item, add)
        return Occurrence(line.value, column.value, self.symbol(self.call["occurrence_get_symbol"](item)), roles, tuple(overridden))

    def symbol(self, item: int) -> Symbol:
        usr, name = (bytes(self.call[getter](item)).decode(errors="replace") for getter in ("symbol_get_usr", "symbol_get_name"))
        kind, generic = self.call["symbol_get_kind"](item), self.call["symbol_get_subkind"](item) == GENERIC_PARAMETER
        return Symbol(usr, name, kind, kind == PARAMETER or generic or bool(self.call["symbol_get_properties"](item) & LOCAL), generic)

    def each(self, function: str, owner: int, visit: Callable[[int], None]) -> None:
        self.call[function](owner, None, OnItem(applier(visit)))


def applier(visit: Callable[[Any], None]) -> Callable[[Any, Any], bool]:
    """Make a callback that takes a context, and asks for the next item."""

    def apply(_: Any, item: Any) -> bool:
        visit(item)
        return True

    return apply
