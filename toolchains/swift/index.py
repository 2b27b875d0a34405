"""Writes a SCIP index of Swift: index.py PLAN REPOSITORY CACHE OUTPUT.

The plan lists targets, each after those that it needs.
"""

from __future__ import annotations

import json
import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypedDict

from compiler import DARWIN, Compiler
from documents import Documents, Indexed

BATCH, MOST_BATCHES = 32, 16  # fixed, so that the result does not depend on the number of cores

# What Foundation holds on Apple's platforms, and Linux has apart.
FOUNDATION = ("Foundation", "FoundationNetworking", "FoundationXML")

# Where a type is missing, the compiler spends ten seconds on some expressions before it gives up. This bound makes it half of one.
SOLVER_MEMORY = 4 << 20


class Target(TypedDict):
    module: str
    files: list[str]
    needs: list[int]  # the targets that it imports, at any distance
    defines: list[str]
    imports: list[str]
    foreign: bool  # it imports a module of neither the repository nor the compiler
    tools: str  # the swift-tools-version, if it is a manifest or a plugin


def flags_of(target: Target, targets: list[Target], compiler: Compiler) -> list[str]:
    flags = ["-module-name", target["module"], "-package-name", "repository", *("-D" + name for name in target["defines"])]
    if len(target["files"]) == 1 and b"@main" in Path(target["files"][0]).read_bytes():  # a lone file is otherwise a script
        flags.append("-parse-as-library")
    if not DARWIN:
        if target["foreign"] or {"Foundation", "XCTest"} & {*target["imports"]}:  # UIKit and its like pass it on
            flags += [word for module in FOUNDATION for word in ("-import-module", module)]
        if "SwiftUI" in target["imports"]:
            flags += ["-import-module", "Observation"]
        if target["foreign"] or any(targets[needed]["foreign"] for needed in target["needs"]):
            flags += ["-solver-memory-threshold", str(SOLVER_MEMORY)]
    for needed in target["needs"]:
        flags += ["-I", str(compiler.scratch / str(needed))]
    if target["tools"]:
        flags += ["-package-description-version", target["tools"]]
        flags += ["-I", str(compiler.lib / "swift/pm/ManifestAPI"), "-I", str(compiler.lib / "swift/pm/PluginAPI")]
    return flags


def index_all(targets: list[Target], compiler: Compiler, pool: ThreadPoolExecutor) -> list[Indexed]:
    """Tasks start in the order of their submission, so those that one waits for have already started."""
    modules: dict[int, Future[None]] = {}

    def arguments(number: int) -> tuple[list[str], list[str]]:
        for needed in targets[number]["needs"]:
            modules[needed].result()
        return flags_of(targets[number], targets, compiler), targets[number]["files"]

    def emit(number: int) -> None:
        folder = compiler.scratch / str(number)
        folder.mkdir()
        compiler.emit(*arguments(number), folder / (targets[number]["module"] + ".swiftmodule"))

    def index(number: int, start: int, step: int) -> Indexed:
        flags, files = arguments(number)
        return Indexed(number, *compiler.index(flags, files, files[start : start + step]))

    for number in sorted({needed for target in targets for needed in target["needs"]}):
        modules[number] = pool.submit(emit, number)
    batches = []
    for number, target in enumerate(targets):
        step = max(BATCH, len(target["files"]) // MOST_BATCHES)
        batches += [pool.submit(index, number, start, step) for start in range(0, len(target["files"]), step)]
    return [batch.result() for batch in batches]


def main(plan_file: str, repository: str, cache: str, output: str) -> None:
    plan, root = json.loads(Path(plan_file).read_bytes()), Path(repository).resolve()
    for target in plan["targets"]:
        target["files"] = [str(root / file) for file in target["files"]]
    scratch = Path(plan_file).parent / "modules"
    scratch.mkdir()
    compiler = Compiler(scratch, Path(cache), plan["sdk"])
    with ThreadPoolExecutor(min(os.cpu_count() or 1, plan["workers"])) as pool:
        batches = index_all(plan["targets"], compiler, pool)
    if batches and not any(batch.files for batch in batches):
        sys.exit("The compiler got through no file.\n" + batches[0].runs[0].log)
    with open(output, "wb") as out:
        Documents(root, plan["targets"], batches, compiler).write(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
