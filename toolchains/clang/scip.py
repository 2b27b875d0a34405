"""Collects occurrences, and writes them as a SCIP index (scip.proto)."""

from __future__ import annotations

import bisect
import hashlib
import itertools
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NamedTuple

from wire import encoded, varint

DEFINITION, FORWARD_DEFINITION = 0x01, 0x40
UTF8 = 1


class Symbol(NamedTuple):
    descriptors: str
    outside: bool  # a system's or a library's header declares it


class Mention(NamedTuple):
    length: int
    usr: bytes


@dataclass
class Found:
    """What some translation units hold. A place is a path and a byte offset."""

    files: set[str] = field(default_factory=set)
    symbols: dict[bytes, Symbol] = field(default_factory=dict)
    declarations: set[tuple[tuple[str, int], Mention, bool]] = field(default_factory=set)
    references: dict[tuple[str, int], Mention] = field(default_factory=dict)

    def absorb(self, later: Found) -> None:
        """Add more. Where a header reads differently in two units, the first counts."""
        self.files |= later.files
        self.declarations |= later.declarations
        for usr, symbol in later.symbols.items():
            self.symbols.setdefault(usr, symbol)
        for place, mention in later.references.items():
            self.references.setdefault(place, mention)


def name_of(usr: bytes, symbol: Symbol, declared: bool) -> bytes:
    """The USR stands as the package's name, which keeps overloads and statics apart."""
    package = "system" if symbol.outside and not declared else hashlib.sha256(usr).hexdigest()[:16]
    return f"cg-clang . {package} . {symbol.descriptors}".encode()


def write(found: Found, out: BinaryIO) -> None:
    declared = {mention.usr for _, mention, _ in found.declarations}
    names = {usr: name_of(usr, symbol, usr in declared) for usr, symbol in found.symbols.items()}
    by_file = defaultdict(list)
    for (path, offset), mention, defines in found.declarations:
        by_file[path].append((offset, mention, DEFINITION if defines else DEFINITION | FORWARD_DEFINITION))
    for (path, offset), mention in found.references.items():
        by_file[path].append((offset, mention, 0))

    out.write(encoded(1, encoded(2, encoded(1, b"cg-clang")) + encoded(3, Path.cwd().as_uri().encode()) + encoded(4, UTF8)))
    for path in sorted(found.files):
        starts = [0, *itertools.accumulate(len(line) + 1 for line in Path(path).read_bytes().split(b"\n"))]
        parts = [encoded(1, path.encode()), encoded(6, UTF8)]
        for offset, mention, roles in sorted(by_file[path]):
            line = bisect.bisect(starts, offset) - 1
            column = offset - starts[line]
            span = varint(line) + varint(column) + varint(column + mention.length)
            parts.append(encoded(2, encoded(1, span) + encoded(2, names[mention.usr]) + encoded(3, roles)))
        out.write(encoded(2, b"".join(parts)))
