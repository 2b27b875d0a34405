"""The part of libclang's C interface (clang-c/Index.h) that the indexer uses."""

from __future__ import annotations

import ctypes
import os
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_char_p, c_int, c_uint, c_void_p
from pathlib import Path
from typing import Any

# Kinds of cursor.
TAGS = (2, 3, 4, 5, 31)  # struct, union, class, enum, class template
TYPES = (*TAGS, 11, 13, 20, 32, 36)  # also interfaces, protocols and aliases
CALLABLES = (8, 16, 17, 21, 24, 25, 26, 30)
NAMESPACE, CONSTRUCTOR, MESSAGE, MACRO, EXPANSION = 22, 24, 104, 501, 502

ID_TYPE = 27  # Objective-C's id
IMPLICIT_ROLE = 0x100
SKIP_PARSED_BODIES = 0x10
RECORD_MACROS, KEEP_GOING = 0x01, 0x200


class String(Structure):
    _fields_ = (("data", c_void_p), ("flags", c_uint))


class Cursor(Structure):
    _fields_ = (("kind", c_int), ("xdata", c_int), ("data", c_void_p * 3))


class Location(Structure):
    _fields_ = (("pointers", c_void_p * 2), ("data", c_uint))


class Type(Structure):
    _fields_ = (("kind", c_int), ("data", c_void_p * 2))


class Entity(Structure):
    _fields_ = (("kinds", c_int * 3), ("name", c_char_p), ("usr", c_char_p), ("cursor", Cursor))


class Declaration(Structure):
    _fields_ = (
        ("entity", POINTER(Entity)),
        ("cursor", Cursor),
        ("location", Location),
        ("containers", c_void_p * 2),
        ("is_redeclaration", c_int),
        ("is_definition", c_int),
        ("is_container", c_int),
        ("as_container", c_void_p),
        ("is_implicit", c_int),
    )


class Reference(Structure):
    _fields_ = (
        ("kind", c_int),
        ("cursor", Cursor),
        ("location", Location),
        ("entity", POINTER(Entity)),
        ("parents", c_void_p * 2),
        ("role", c_int),
    )


class Inclusion(Structure):
    _fields_ = (("location", Location), ("name", c_char_p), ("file", c_void_p))


OnInclusion = CFUNCTYPE(c_void_p, c_void_p, POINTER(Inclusion))
OnDeclaration = CFUNCTYPE(None, c_void_p, POINTER(Declaration))
OnReference = CFUNCTYPE(None, c_void_p, POINTER(Reference))
OnChild = CFUNCTYPE(c_int, Cursor, Cursor, c_void_p)


class Callbacks(Structure):
    _fields_ = (
        ("before", c_void_p * 3),
        ("inclusion", OnInclusion),
        ("between", c_void_p * 2),
        ("declaration", OnDeclaration),
        ("reference", OnReference),
    )


_library = ctypes.CDLL(str(next(Path(__file__).parent.glob("site/clang/native/libclang.*"))))


def _function(name: str, result: Any, *parameters: Any) -> Any:
    function = _library["clang_" + name]
    function.restype, function.argtypes = result, parameters
    return function


create_index = _function("createIndex", c_void_p, c_int, c_int)
create_session = _function("IndexAction_create", c_void_p, c_void_p)
dispose_session = _function("IndexAction_dispose", None, c_void_p)
index_file = _function(
    "indexSourceFile", c_int, *[c_void_p] * 3, c_uint, c_uint, c_char_p, c_void_p, c_int, c_void_p, c_uint, c_void_p, c_uint
)
dispose_unit = _function("disposeTranslationUnit", None, c_void_p)
unit_cursor = _function("getTranslationUnitCursor", Cursor, c_void_p)
visit_children = _function("visitChildren", c_uint, Cursor, OnChild, c_void_p)
parent_of = _function("getCursorSemanticParent", Cursor, Cursor)
referenced = _function("getCursorReferenced", Cursor, Cursor)
is_declaration = _function("isDeclaration", c_uint, c_int)
location_of = _function("getCursorLocation", Location, Cursor)
same_location = _function("equalLocations", c_uint, Location, Location)
in_system_header = _function("Location_isInSystemHeader", c_int, Location)
receiver_type = _function("Cursor_getReceiverType", Type, Cursor)
source_location = _function("indexLoc_getCXSourceLocation", Location, Location)
_file_location = _function("getFileLocation", None, Location, *[c_void_p] * 4)
_file_name = _function("getFileName", String, c_void_p)
_spelling = _function("getCursorSpelling", String, Cursor)
_usr = _function("getCursorUSR", String, Cursor)
_c_string = _function("getCString", c_char_p, String)
_dispose_string = _function("disposeString", None, String)


def _take(string: String) -> bytes:
    text: bytes = _c_string(string) or b""
    _dispose_string(string)
    return text


def spelling(cursor: Cursor) -> bytes:
    return _take(_spelling(cursor))


def usr(cursor: Cursor) -> bytes:
    return _take(_usr(cursor))


def file_name(file: int) -> str:
    return os.fsdecode(_take(_file_name(file)))


def file_offset(location: Location) -> tuple[int, int]:
    """Return where a macro's argument is written, and where anything else is expanded."""
    file, offset = c_void_p(), c_uint()
    _file_location(location, byref(file), None, None, byref(offset))
    return file.value or 0, offset.value
