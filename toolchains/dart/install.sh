#!/bin/sh
# Installs conda-forge's Dart SDK in the folder sdk beside this script, with
# micromamba or else with rattler, and links it as bin/dart.
set -eu
cd "$(dirname "$0")"

version=3.12.1
sha256=de6e72d38fb30f008739cf9aba32e01b9879e60725cd762d59bde6e1b1d2ec98 # of the linux-64 build
build=
[ "$(uname -sm)" != "Linux x86_64" ] || build=hfc2019e_0
channel=${CG_CONDA_CHANNEL:-conda-forge}

if command -v micromamba >/dev/null; then
	micromamba create --quiet --yes --no-rc --no-env --prefix "$PWD/sdk" --override-channels --channel "$channel" \
		"dart-sdk==$version${build:+ $build}"
else
	python3 -m pip install --quiet --no-cache-dir --require-hashes --target client -r rattler.pins
	PYTHONPATH=client python3 -c 'import asyncio, os, sys; from rattler import install, solve
records = asyncio.run(solve(sys.argv[1:2], sys.argv[2:]))
asyncio.run(install(records, os.path.abspath("sdk"), cache_dir="client/cache", show_progress=False)); os._exit(0)' \
		"$channel" "dart-sdk==$version${build:+ $build}"
	rm -rf client
fi
if [ -n "$build" ] && ! grep -q "$sha256" sdk/conda-meta/dart-sdk-*.json; then
	echo "The Dart SDK from $channel does not have the pinned checksum." >&2
	exit 1
fi

# Two thirds of it are compilers and tools that indexing never runs.
(cd sdk/bin && rm -rf resources utils dartaotruntime_* snapshots/dart2* snapshots/dartdevc* snapshots/dart_mcp* snapshots/kernel_worker*)
rm -f sdk/lib/_internal/dart2*.dill sdk/lib/_internal/ddc*.dill
echo "$version" >sdk/version
mkdir -p bin
ln -s ../sdk/bin/dart bin/dart
