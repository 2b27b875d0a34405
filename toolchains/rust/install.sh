#!/bin/sh
# Unpacks Debian's rust-analyzer, cargo and standard library source into a
# folder: install.sh FOLDER. It needs no root, and changes nothing outside that
# folder. apt checks each package against Debian's signatures.
set -eu
release=1.96.0
to=$1
work=$to/apt

apt() {
	apt-get -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o Dir::Cache::Archives="$work/archives" \
		-o Debug::NoLocking=true -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)" "$@"
}

mkdir -p "$work/lists/partial" "$work/archives/partial" "$work/root" "$to/bin" "$to/fetch" "$to/lib" "$to/library"
apt update
# The first brings the libraries that the machine lacks; the second brings no C compiler.
apt install --yes --download-only --no-install-recommends "rust-web-analyzer=$release*" libcurl4 libgit2-1.5 libsqlite3-0
(cd "$work/archives" && apt download "rust-web-analyzer=$release*" "rust-web-src=$release*" "cargo-web=$release*" "rustc-web=$release*")

for package in "$work"/archives/*.deb; do
	case $package in
	*/rust-web-src_*) dpkg-deb --fsys-tarfile "$package" | tar -x -C "$to/library" --strip-components=5 --wildcards './usr/src/*/library/*' ;;
	*) dpkg-deb --extract "$package" "$work/root" ;;
	esac
done
mv "$work/root/usr/bin/rust-analyzer" "$to/bin"
# Only the fetch step finds these.
mv "$work/root/usr/bin/cargo" "$work/root/usr/bin/rustc" "$to/fetch"
find "$work/root" -path '*/lib/*-linux-gnu/*.so*' ! -path '*/rustlib/*' -exec mv {} "$to/lib" \;
# With the library's own manifest in sight, rust-analyzer would run cargo on it.
rm -r "$work" "$to/library/Cargo.toml" "$to/library/vendor" "$to"/library/*tests
