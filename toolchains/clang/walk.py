"""Finds what the names in translation units mean."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from ctypes import byref, c_char_p, c_void_p, sizeof
from functools import cache
from pathlib import Path
from typing import Any

import libclang as clang
from scip import Found, Mention, Symbol

NAME = re.compile(rb"operator(?=\W)|~?[\w$\x80-\xff]+")
QUALIFIERS = re.compile(rb"(\w*::)+")
VARIABLE_OF = re.compile(rb"(\w+)\s*(<[^;(){}]*>)?\s+$")
SYSTEM_FOLDERS = ("/usr/include/", "/usr/lib", "/usr/local/include/", "/usr/local/Cellar/", "/Library/Developer/", "/nix/store/")

Place = tuple[str, int]


@cache
def text_of(path: str) -> bytes:
    return Path(path).read_bytes()


def is_system_header(name: str, location: clang.Location) -> bool:
    """Go by the real path where possible: a pragma, or ".." in an include, makes any file a system's for clang."""
    if os.name == "nt":
        return bool(clang.in_system_header(location))
    return os.path.realpath(name).startswith(SYSTEM_FOLDERS)


def escaped(name: bytes) -> str:
    text = name.decode(errors="replace")
    return text if re.fullmatch(r"[\w$]+", text, re.ASCII) else "`" + text.replace("`", "``") + "`"


def descriptors(cursor: clang.Cursor) -> str:
    """Spell a declaration, and those around it, as SCIP does."""
    if cursor.kind == clang.MACRO:
        return escaped(clang.spelling(cursor)) + "!"
    if not clang.is_declaration(cursor.kind):
        return ""
    outer, name = descriptors(clang.parent_of(cursor)), clang.spelling(cursor)
    if not name or b"(unnamed" in name or b"(anonymous" in name:
        return outer
    if cursor.kind in clang.CALLABLES:
        return outer + escaped(re.split(rb"(?<=\w)[:<]", name)[0]) + "()."
    return outer + escaped(name) + ("/" if cursor.kind == clang.NAMESPACE else "#" if cursor.kind in clang.TYPES else ".")


class Walk:
    """One translation unit. The repository is the working folder."""

    def __init__(self, found: Found) -> None:
        self.found = found
        self.paths: dict[int, str] = {0: ""}
        self.references: dict[Place, set[Mention]] = defaultdict(set)
        self.constructors: dict[Place, set[Mention]] = defaultdict(set)

    def run(self, session: int, path: str, flags: list[str]) -> None:
        callbacks = clang.Callbacks(
            inclusion=clang.OnInclusion(self.inclusion),
            declaration=clang.OnDeclaration(self.declaration),
            reference=clang.OnReference(self.reference),
        )
        arguments, unit = (c_char_p * len(flags))(*map(os.fsencode, flags)), c_void_p()
        failed = clang.index_file(
            *(session, None, byref(callbacks), sizeof(callbacks), clang.SKIP_PARSED_BODIES),
            *(os.fsencode(os.path.abspath(path)), arguments, len(flags), None, 0),
            *(byref(unit), clang.RECORD_MACROS | clang.KEEP_GOING),
        )
        if failed or not unit:
            return
        clang.visit_children(clang.unit_cursor(unit), clang.OnChild(self.macro), None)
        clang.dispose_unit(unit)
        self.found.files.add(path)
        for place, mentions in {**self.references, **self.constructors}.items():
            if len(mentions) == 1:  # else a template leaves the choice open
                self.found.references.setdefault(place, mentions.pop())

    def path(self, file: int) -> str:
        """Return a file's path in the repository, or "" for one outside it."""
        if file not in self.paths:
            name, root = os.path.realpath(clang.file_name(file)), os.getcwd() + os.sep
            self.paths[file] = name[len(root) :].replace(os.sep, "/") if name.startswith(root) else ""
        return self.paths[file]

    def place(self, location: clang.Location) -> Place:
        file, offset = clang.file_offset(location)
        return self.path(file), offset

    def mention(self, place: Place, name: bytes, usr: bytes, cursor: clang.Cursor) -> Mention | None:
        """Describe a name, unless it is not written at the place, as when a macro supplies it."""
        written, meant = NAME.match(text_of(place[0]), place[1]), NAME.match(name)
        if not usr or not written or not meant or written[0] != meant[0]:
            return None
        if usr not in self.found.symbols:
            file, _ = clang.file_offset(clang.location_of(cursor))
            if file == 0 or self.path(file):
                self.found.symbols[usr] = Symbol(descriptors(cursor), outside=False)
            elif is_system_header(clang.file_name(file), clang.location_of(cursor)):
                self.found.symbols[usr] = Symbol(descriptors(cursor), outside=True)
            else:  # a stand-in, or a file of the user's, of which only what the repository spells may be told
                self.found.symbols[usr] = Symbol(escaped(meant[0]) + ".", outside=False)
        return Mention(len(written[0]), usr)

    def inclusion(self, _: int, pointer: Any) -> None:
        info = pointer[0]
        path, offset = self.place(clang.source_location(info.location))
        target = self.path(info.file or 0)
        if target:
            self.found.files.add(target)
        if target and path and (start := text_of(path).find(info.name, offset, offset + 512)) >= 0:
            key = os.fsencode(target)
            self.found.symbols[key] = Symbol(escaped(key) + "/", outside=False)
            self.references[path, start].add(Mention(len(info.name), key))

    def declaration(self, _: int, pointer: Any) -> None:
        info = pointer[0]
        place = self.place(clang.source_location(info.location))
        if not place[0] or info.is_implicit or info.cursor.kind == clang.NAMESPACE:
            return
        entity = info.entity[0]
        if mention := self.mention(place, entity.name or b"", entity.usr, entity.cursor):
            if info.cursor.kind in clang.TAGS and not info.is_definition:
                self.references[place].add(mention)
            else:
                self.found.declarations.add((place, mention, bool(info.is_definition)))

    def reference(self, _: int, pointer: Any) -> None:
        info = pointer[0]
        place = self.place(clang.source_location(info.location))
        if not place[0] or info.role & clang.IMPLICIT_ROLE:
            return
        if info.cursor.kind == clang.MESSAGE and clang.receiver_type(info.cursor).kind == clang.ID_TYPE:
            return  # the compiler takes any method with that selector
        entity, into = info.entity[0], self.references
        if entity.cursor.kind == clang.NAMESPACE:
            return
        if entity.cursor.kind == clang.CONSTRUCTOR:
            if clang.same_location(clang.location_of(entity.cursor), clang.location_of(clang.parent_of(entity.cursor))):
                return  # the compiler wrote it
            place, into = constructed_at(place, entity.name or b""), self.constructors
        if mention := self.mention(place, entity.name or b"", entity.usr, entity.cursor):
            into[place].add(mention)

    def macro(self, cursor: clang.Cursor, _parent: clang.Cursor, _: int) -> int:
        go_on = 1
        if cursor.kind not in (clang.MACRO, clang.EXPANSION) or clang.in_system_header(location := clang.location_of(cursor)):
            return go_on
        place, definition = self.place(location), cursor if cursor.kind == clang.MACRO else clang.referenced(cursor)
        if place[0] and (mention := self.mention(place, clang.spelling(cursor), clang.usr(definition), definition)):
            if cursor.kind == clang.MACRO:
                self.found.declarations.add((place, mention, True))
            else:
                self.references[place] = {mention}
        return go_on


def constructed_at(place: Place, name: bytes) -> Place:
    """Move the call in `T x(1)` from the variable, and in `new n::T` from the namespace, to the type."""
    path, offset = place
    if qualifiers := QUALIFIERS.match(text_of(path), offset):
        return path, qualifiers.end()
    before = VARIABLE_OF.search(text_of(path), max(offset - 200, 0), offset)
    return (path, before.start()) if before and before[1] == name.partition(b"<")[0] else place


def index(commands: list[tuple[str, list[str]]]) -> Found:
    """Index files in one session, in which the bodies in a C++ header are parsed once."""
    found, session = Found(), clang.create_session(clang.create_index(0, 0))
    for path, flags in commands:
        Walk(found).run(session, path, flags)
    clang.dispose_session(session)
    return found
