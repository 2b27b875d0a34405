"""Writes a SCIP index of C, C++ and Objective-C: index.py PLAN REPOSITORY OUTPUT.

The plan lists files with their flags. A header in it is read only if nothing includes it.
"""

from __future__ import annotations

import glob
import json
import os
import platform
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import scip
import walk

HERE = Path(__file__).resolve().parent
SESSION = 12  # files; fixed, so that the result does not depend on the number of cores
STAND_INS = {
    "gtest.h": ("gtest/gtest.h", "gmock/gmock.h"),
    "foundation.h": ("Foundation/Foundation.h", "UIKit/UIKit.h", "Cocoa/Cocoa.h", "AppKit/AppKit.h"),
}
# libclang comes without stddef.h and the like, so it borrows those of a compiler.
COMPILER_HEADERS = (
    "/usr/lib*/gcc/*/*/include",
    "/usr/lib*/clang/*/include",
    "/Library/Developer/CommandLineTools/usr/lib/clang/*/include",
)
MACOS_SDK = "/Library/Developer/CommandLineTools/SDKs/MacOSX.sdk"


def preference(header: str) -> tuple[bool, bool, str]:
    """Rank a cross compiler's headers last, since they need another system's."""
    return "-linux" in header, platform.machine() in header, header


def common_flags(scratch: Path) -> list[str]:
    flags = ["-w", "-ferror-limit=0", "-fblocks", "-fno-modules"]
    for pattern in COMPILER_HEADERS:
        if folders := sorted(glob.glob(pattern + "/stddef.h"), key=preference):
            flags += ["-idirafter", os.path.dirname(folders[-1])]
            break
    if os.path.isdir(MACOS_SDK):
        flags += ["-isysroot", MACOS_SDK]
    for source, names in STAND_INS.items():
        for name in names:
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(HERE / (source + ".in"), scratch / name)
    return [*flags, "-idirafter", str(scratch)]


def main(plan_file: str, repository: str, output: str) -> None:
    plan = json.loads(Path(plan_file).read_bytes())
    common = common_flags(Path(plan_file).parent / "stand-ins")
    os.chdir(repository)
    found = scip.Found()
    with ProcessPoolExecutor(min(os.cpu_count() or 1, plan["workers"])) as pool:
        for step in ("sources", "headers"):
            commands = [(c["file"], c["flags"] + common) for c in plan[step] or () if step == "sources" or c["file"] not in found.files]
            for part in pool.map(walk.index, [commands[i : i + SESSION] for i in range(0, len(commands), SESSION)]):
                found.absorb(part)
    with open(output, "wb") as out:
        scip.write(found, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
