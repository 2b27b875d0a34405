"""Turns the compiler's occurrences into a SCIP index (scip.proto)."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import store
from compiler import Compiler, Run
from store import Occurrence, Symbol
from wire import encoded, varint

DEFINITION, ERROR, UTF8 = 1, 1, 1
MISSING = "cg-missing\t"  # starts the symbol of an import that was not found
WORD = re.compile(rb"`([^`]+)`|[\w$\x80-\xff]+")


class Indexed(NamedTuple):
    """What came of one batch of a target's files."""

    target: int
    files: dict[str, list[Occurrence]]
    runs: list[Run]


class Place(NamedTuple):
    file: str
    line: int
    column: int


class Documents:
    """A symbol of the repository is known by the place of its definition, not by its USR.

    A file that two targets compile has a USR in each, and overloads share one if their types are missing.
    """

    def __init__(self, root: Path, targets: Sequence[Mapping[str, Any]], batches: list[Indexed], compiler: Compiler) -> None:
        self.root, self.targets = root, targets
        self.own_modules = {target["module"] for target in targets}
        self.files: dict[str, list[tuple[int, list[Occurrence]]]] = defaultdict(list)  # as each target saw them
        self.definitions: dict[tuple[int, str], dict[Place, Occurrence]] = defaultdict(dict)  # by target and USR
        self.types: dict[Place, Symbol] = {}
        self.errors: dict[str, dict[int, str]] = defaultdict(dict)  # by file and line
        self.missing: dict[str, set[tuple[int, int, str]]] = defaultdict(set)  # by file: a line, a column and a module
        usrs: set[str] = set()
        for batch in batches:
            for file, occurrences in batch.files.items():
                self.files[file].append((batch.target, occurrences))
                for o in occurrences:
                    usrs.update(symbol.usr for symbol in (o.symbol, *o.overridden) if not symbol.local)
                    if o.roles & store.DEFINITION:
                        self.definitions[batch.target, o.symbol.usr][Place(file, o.line, o.column)] = o
                        if o.symbol.kind in store.TYPES:
                            self.types[Place(file, o.line, o.column)] = o.symbol
        self.note_errors(batches)
        mangled = sorted(usr for usr in usrs if usr.startswith("s:"))
        self.owners = {usr: owners_of(text) for usr, text in zip(mangled, compiler.demangle(mangled))}

    def note_errors(self, batches: list[Indexed]) -> None:
        """Keep those that no missing module explains, but not those of a manifest, which is often for a newer compiler."""
        errors = [(batch.target, error) for batch in batches for run in batch.runs for error in run.errors()]
        lacking = set()
        for target, error in errors:
            if missing := re.match(r"no such module '(\w+)", error.message):
                lacking.add(target)
                self.missing[error.file].add((error.line, error.column, missing[1]))
        for target, error in errors:
            if not self.targets[target]["tools"] and lacking.isdisjoint([target, *self.targets[target]["needs"]]):
                self.errors[error.file].setdefault(error.line, error.message)

    def write(self, out: BinaryIO) -> None:
        out.write(encoded(1, encoded(2, encoded(1, "cg-swift")) + encoded(3, self.root.as_uri()) + encoded(4, UTF8)))
        for file in sorted(self.files):
            out.write(encoded(2, self.document(file)))

    def document(self, file: str) -> bytes:
        lines = Path(file).read_bytes().split(b"\n")
        occurrences = {(line, column - 1, column - 1 + len(name.encode()), MISSING + name, 0) for line, column, name in self.missing[file]}
        overrides = set()
        for target, found in self.files[file]:
            for o in found:
                text = lines[o.line - 1] if 0 < o.line <= len(lines) else b""
                defines, implicit = bool(o.roles & store.DEFINITION), o.roles & store.IMPLICIT
                if defines and implicit or not (name := self.name(target, file, o, text)):
                    continue
                if not implicit and (columns := spelled(o, text)):
                    occurrences.add((o.line, *columns, name, DEFINITION * defines))
                if WORD.fullmatch(base_name(o.symbol).encode()):  # and so is no accessor or operator
                    overrides |= {(name, above) for symbol in o.overridden if (above := self.refer(target, file, symbol))}
        parts = [encoded(1, Path(file).relative_to(self.root).as_posix()), encoded(6, UTF8)]
        for line, start, end, name, roles in sorted(occurrences):
            parts.append(encoded(2, span(line, start, end) + encoded(2, name) + encoded(3, roles)))
        for line, message in sorted(self.errors[file].items()):
            parts.append(encoded(2, span(line, 0, 0) + encoded(6, encoded(1, ERROR) + encoded(3, message))))
        for name, above in sorted(overrides):
            parts.append(encoded(3, encoded(1, name) + encoded(4, encoded(1, above) + encoded(3, True))))
        return b"".join(parts)

    def name(self, target: int, file: str, o: Occurrence, line: bytes) -> str:
        if o.roles & store.DEFINITION:
            if o.symbol.kind == store.EXTENSION or o.symbol.generic:  # which stays open, as it may meet a protocol's associated type
                return ""
            return self.own_name(o.symbol, Place(file, o.line, o.column))
        if o.symbol.kind == store.CONSTRUCTOR and not re.match(rb"(init|Self)\b", line[o.column - 1 :]):
            # The name of a type stands here, and has its own occurrence. That is enough unless someone wrote the initializer.
            written = [d for d in self.definitions_of(target, file, o.symbol).values() if not d.roles & store.IMPLICIT]
            return self.refer(target, file, o.symbol) if written else ""
        return self.refer(target, file, o.symbol)

    def definitions_of(self, target: int, file: str, symbol: Symbol) -> dict[Place, Occurrence]:
        for each in (target, *self.targets[target]["needs"]):
            if found := self.definitions.get((each, symbol.usr)):
                is_private = re.search(r"33_[0-9A-F]{32}LL", symbol.usr)  # to the files of one name
                return {place: o for place, o in found.items() if place.file == file or not is_private}
        return {}

    def refer(self, target: int, file: str, symbol: Symbol) -> str:
        """Return the name of what a reference means, or "" if that is not certain."""
        if symbol.kind == store.MODULE:
            return f"cg-swift . {symbol.name} . {escaped(symbol.name)}/"
        found = self.definitions_of(target, file, symbol)
        if not found:
            module = self.owners.get(symbol.usr, ["system"])[0]
            is_own = module in self.own_modules or symbol.local or symbol.usr.startswith("c:@M@")
            return "" if is_own else f"cg-swift . {module} . {self.descriptors(symbol)}"
        if len(found) > 1:
            return ""
        ((place, o),) = found.items()
        if not o.roles & store.IMPLICIT:
            return self.own_name(symbol, place)
        if symbol.kind != store.CONSTRUCTOR:
            return ""
        if place in self.types:  # the compiler declares it at the name of its type
            return self.own_name(self.types[place], place)
        return self.refer(target, file, o.overridden[0]) if o.overridden else ""  # it is inherited

    def own_name(self, symbol: Symbol, place: Place) -> str:
        if symbol.local:
            return f"local {place.line}_{place.column}"
        key = hashlib.sha256(f"{place.file[len(str(self.root)) :]}:{place.line}:{place.column}".encode()).hexdigest()[:16]
        return f"cg-swift . {key} . {self.descriptors(symbol)}"

    def descriptors(self, symbol: Symbol) -> str:
        suffix = "#" if symbol.kind in store.TYPES else "()." if symbol.kind in store.CALLABLES else "."
        return "".join(escaped(owner) + "#" for owner in self.owners.get(symbol.usr, [])[1:]) + escaped(base_name(symbol)) + suffix


def base_name(symbol: Symbol) -> str:
    return symbol.name.partition("(")[0]


def spelled(o: Occurrence, line: bytes) -> tuple[int, int] | None:
    """Return the columns of the word at an occurrence, unless it does not name the symbol, as for an operator or a #macro."""
    word = WORD.match(line, o.column - 1)
    if not word or line.endswith(b"#", 0, o.column - 1):
        return None
    group = word.lastindex or 0
    return word.span(group) if o.symbol.kind == store.CONSTRUCTOR or word[group] == base_name(o.symbol).encode() else None


def owners_of(demangled: str) -> list[str]:
    """Return the module and the types around a symbol: Kit and Box for "static (extension in Kit):Lib.Box<A>.open(A) -> ()"."""
    text, count = re.sub(r"\((\w+) in _[0-9A-F]+\)", r"\1", demangled.removeprefix("static ")).replace("->", ""), 1
    while count:
        text, count = re.subn(r"<[^<>]*>", "", text)
    extension, text = re.findall(r"^(?:\(extension in (\w+)\):)?([\w.]*)", text)[0]
    module, *types = text.split(".")
    return [extension or module or "system", *filter(None, types[:-1])]


def escaped(name: str) -> str:
    return name if re.fullmatch(r"[\w$+-]+", name, re.ASCII) else "`" + name.replace("`", "``") + "`"


def span(line: int, start: int, end: int) -> bytes:
    return encoded(1, varint(line - 1) + varint(start) + varint(end))
