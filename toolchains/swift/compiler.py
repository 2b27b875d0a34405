"""Runs the Swift compiler's front end. It only checks types: nothing is linked or run."""

from __future__ import annotations

import hashlib
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import store

# Seconds of processor time for one run, and more for each file that it checks. Past them it ends as in a crash.
PATIENCE, PATIENCE_PER_FILE = 60, 5
DARWIN = sys.platform == "darwin"


class Error(NamedTuple):
    file: str
    line: int
    column: int
    message: str


class Run(NamedTuple):
    log: str
    crashed: bool

    def suspects(self, files: Sequence[str]) -> list[str]:
        """Return the files that the trace of a crash names, the outermost first."""
        trace = "\n".join(re.findall(r"^[1-9]\d*\.\t.*", self.log, re.MULTILINE))  # entry 0 is the command
        return sorted((file for file in files if file in trace), key=trace.find)

    def errors(self) -> list[Error]:
        found = re.findall(r"^(/.+?):(\d+):(\d+): error: (.*)", self.log, re.MULTILINE)
        return [Error(file, int(line), int(column), message) for file, line, column, message in found]


class Compiler:
    def __init__(self, scratch: Path, cache: Path, sdk: str) -> None:
        self.frontend = Path(shutil.which("swift-frontend") or "swift-frontend").resolve()
        self.lib = self.frontend.parent.parent / "lib"
        self.scratch = scratch
        self.reader = store.Reader(self.lib / ("libIndexStore.dylib" if DARWIN else "libIndexStore.so"))
        cache /= hashlib.sha256(bytes(cache)).hexdigest()[:16]  # Clang refuses the modules of a cache that has moved
        self.flags = [
            *("-experimental-allow-module-with-compiler-errors", "-show-diagnostics-after-fatal", "-suppress-warnings"),
            *("-diagnostic-style", "llvm", "-module-cache-path", str(cache), "-enable-testing", "-enable-bare-slash-regex"),
            *self.own_macros(),
            *(xcode_flags(sdk) if DARWIN else ()),
        ]

    def own_macros(self) -> list[str]:
        """Only the toolchain's macros can be expanded, such as @Observable and #expect."""
        host = self.lib / "swift" / "host"
        flags = ["-plugin-path", str(host / "plugins"), "-plugin-path", str(host / "plugins" / "testing")]
        for server in host.glob("libSwiftInProcPluginServer.*"):  # since Swift 6.1
            flags += ["-in-process-plugin-server-path", str(server)]
        return flags

    def emit(self, flags: list[str], files: list[str], module: Path) -> None:
        """Write a module's declarations for its importers, less the files that crash the compiler."""
        while files:
            run = self.run([*flags, "-emit-module", "-experimental-skip-all-function-bodies", "-o", str(module), *files], len(files) // 10)
            suspects = run.suspects(files)
            if not run.crashed or not suspects:
                return
            files = without(files, suspects[-1])

    def index(self, flags: list[str], files: list[str], batch: list[str]) -> tuple[dict[str, list[store.Occurrence]], list[Run]]:
        """Index a batch of a module's files, less those that crash the compiler. Also return the runs that counted."""
        optional = ["-index-include-locals"]
        while batch:
            with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
                arguments = [*flags, "-typecheck", "-index-store-path", folder, "-index-ignore-clang-modules", *optional]
                for i, file in enumerate(files):
                    arguments += ["-primary-file", file, "-o", f"{folder}/{i}.o"] if file in batch else [file]
                run = self.run(arguments, len(batch))
                if not run.crashed:
                    return self.reader.read(Path(folder)), [run]
            if optional and "USRGenerationRequest" in run.log:  # as for { $item in … } where SwiftUI is missing
                optional = []
            elif suspects := run.suspects(batch):
                batch = without(batch, suspects[0])  # the others may still use what it declares
            elif suspects := run.suspects(files):
                files = without(files, suspects[-1])
            elif len(batch) > 1:
                halves = [self.index(flags, files, batch[start::2]) for start in (0, 1)]
                return {**halves[0][0], **halves[1][0]}, halves[0][1] + halves[1][1]
            else:
                break
        return {}, [run]

    def run(self, arguments: list[str], count: int) -> Run:
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=self.scratch) as listed:  # a command line could not hold them all
            listed.writelines('"' + re.sub(r'["\\]', r"\\\g<0>", argument) + '"\n' for argument in self.flags + arguments)
            listed.flush()
            limited = f'ulimit -c 0; ulimit -S -t {PATIENCE + PATIENCE_PER_FILE * count}; exec "$0" -frontend "@$1" 2>&1'
            done = subprocess.run(["/bin/sh", "-c", limited, self.frontend, listed.name], stdout=subprocess.PIPE)
        return Run(done.stdout.decode(errors="replace"), done.returncode not in (0, 1))

    def demangle(self, usrs: list[str]) -> list[str]:
        text = "".join("$s" + usr.removeprefix("s:") + "\n" for usr in usrs)
        return subprocess.check_output([self.frontend.with_name("swift-demangle"), "--compact"], input=text, encoding="utf-8").splitlines()


def without(files: list[str], unwanted: str) -> list[str]:
    return [file for file in files if file != unwanted]


def xcode_flags(sdk: str) -> list[str]:
    """Choose an SDK with its XCTest. The command line tools have only that of macOS, and no platform."""

    def ask(question: str) -> str:
        return subprocess.run(["/usr/bin/xcrun", "--sdk", sdk, question], capture_output=True, encoding="utf-8").stdout.strip()

    if not (path := ask("--show-sdk-path")):
        return [] if sdk == "macosx" else xcode_flags("macosx")
    version = ask("--show-sdk-version")
    system = f"macosx{version}" if sdk == "macosx" else f"ios{version}-simulator"
    flags = ["-sdk", path, "-target", f"{platform.machine()}-apple-{system}"]
    if folder := ask("--show-sdk-platform-path"):
        flags += ["-F", folder + "/Developer/Library/Frameworks", "-I", folder + "/Developer/usr/lib"]
    return flags
