#!/bin/sh
# Usage: conda.sh FOLDER SPEC...
# Installs packages of conda-forge in a new folder of the working one, with micromamba or else with rattler.
set -eu
prefix=$PWD/$1
shift
channel=${CG_CONDA_CHANNEL:-conda-forge}

if command -v micromamba >/dev/null; then
	exec micromamba create --quiet --yes --no-rc --no-env --prefix "$prefix" --override-channels --channel "$channel" "$@"
fi
python3 -m pip install --quiet --no-cache-dir --require-hashes --target client -r rattler.pins
PYTHONPATH=client python3 -c 'import asyncio, os, sys; from rattler import VirtualPackage, install, solve
records = asyncio.run(solve(sys.argv[2:3], sys.argv[3:], virtual_packages=VirtualPackage.detect()))
asyncio.run(install(records, sys.argv[1], cache_dir="client/cache", show_progress=False)); os._exit(0)' \
	"$prefix" "$channel" "$@"
rm -rf client
