#!/bin/sh
# Installs conda-forge's .NET SDK in the folder sdk beside this script, with
# micromamba or else with rattler, and links it as bin/dotnet.
set -eu
cd "$(dirname "$0")"

version=10.0.401
runtime=10.0.12
# Of the linux-64 builds:
sdk_sha256=251259a701fdef459cddfae14f538cc39be8c355212315b2f4c782dbcfb786e9
runtime_sha256=ac880a50aae514ba09137f26e29f80962bf575b07e3fd52fb7cfc591b5090063
build=
[ "$(uname -sm)" != "Linux x86_64" ] || build=h4e4d5bb_0

sh conda.sh conda "dotnet-sdk==$version${build:+ $build}" "dotnet-runtime==$runtime${build:+ $build}"
if [ -n "$build" ] && ! { grep -q "$sdk_sha256" conda/conda-meta/dotnet-sdk-*.json && grep -q "$runtime_sha256" conda/conda-meta/dotnet-runtime-*.json; }; then
	echo "The .NET SDK from ${CG_CONDA_CHANNEL:-conda-forge} does not have the pinned checksum." >&2
	exit 1
fi

# Only the runtime, the reference packs, the two compilers and their analyzers stay: no MSBuild, and no NuGet.
mkdir -p sdk/lib bin
tools=dotnet/sdk/$version
(cd conda/lib && tar -cf - dotnet/dotnet dotnet/host dotnet/shared dotnet/packs/*.Ref/*/ref "$tools"/Roslyn/bincore/csc.* \
	"$tools/Roslyn/bincore/Microsoft.CodeAnalysis.dll" "$tools/Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll" \
	"$tools/Sdks/Microsoft.NET.Sdk.Razor/source-generators" "$tools/Sdks/Microsoft.NET.Sdk/analyzers" \
	"$tools/Sdks/Microsoft.NET.Sdk/codestyle/cs") | tar -xf - -C sdk/lib
find conda/lib -maxdepth 1 \( -name 'libstdc++.so*' -o -name 'libgcc_s.so*' \) -exec mv {} sdk/lib \;
rm -rf conda
echo "$version" >sdk/version
ln -s ../sdk/lib/dotnet/dotnet bin/dotnet
