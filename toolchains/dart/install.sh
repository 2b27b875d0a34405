#!/bin/sh
# Installs conda-forge's Dart SDK in the folder sdk beside this script, with
# micromamba or else with rattler, and links it as bin/dart.
set -eu
cd "$(dirname "$0")"

version=3.12.1
sha256=de6e72d38fb30f008739cf9aba32e01b9879e60725cd762d59bde6e1b1d2ec98 # of the linux-64 build
build=
[ "$(uname -sm)" != "Linux x86_64" ] || build=hfc2019e_0

sh conda.sh sdk "dart-sdk==$version${build:+ $build}"
if [ -n "$build" ] && ! grep -q "$sha256" sdk/conda-meta/dart-sdk-*.json; then
	echo "The Dart SDK from ${CG_CONDA_CHANNEL:-conda-forge} does not have the pinned checksum." >&2
	exit 1
fi

# Two thirds of it are compilers and tools that indexing never runs.
(cd sdk/bin && rm -rf resources utils dartaotruntime_* snapshots/dart2* snapshots/dartdevc* snapshots/dart_mcp* snapshots/kernel_worker*)
rm -f sdk/lib/_internal/dart2*.dill sdk/lib/_internal/ddc*.dill
echo "$version" >sdk/version
mkdir -p bin
ln -s ../sdk/bin/dart bin/dart
