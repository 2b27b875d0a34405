package link

import (
	"bytes"
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// isLockFile names the files in which package managers pin versions. They are
// mostly hashes, which no one searches for and nothing can compress.
func isLockFile(file string) bool {
	switch path.Base(file) {
	case "go.sum", "go.work.sum", "Cargo.lock", "pubspec.lock", "composer.lock", "Gemfile.lock", "Podfile.lock", "flake.lock",
		"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "deno.lock",
		"uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock", "packages.lock.json", "Package.resolved":
		return true
	}
	return false
}

// minified reports whether a file is a bundle whose names mean nothing to a reader.
func minified(file *repo.File) bool {
	const leastSize, meanLine = 8 << 10, 500
	if file.Language != "javascript" {
		return false
	}
	return strings.Contains(path.Base(file.Path), ".min.") ||
		len(file.Text) > leastSize && len(file.Text)/(1+bytes.Count(file.Text, []byte{'\n'})) > meanLine
}

// origin tells whether a file was generated or vendored, by the conventions
// that languages share.
func origin(file *repo.File) (flags graph.FileFlags) {
	const headLines = 12
	n := 0
	for line := range bytes.Lines(file.Text[:min(len(file.Text), 2048)]) {
		if n++; n > headLines {
			break
		}
		if line = bytes.ToLower(bytes.TrimSpace(line)); len(line) == 0 || !bytes.ContainsAny(line[:1], "/#*-<") {
			continue
		}
		warns := bytes.Contains(line, []byte("do not edit")) || bytes.Contains(line, []byte("do not modify"))
		if bytes.Contains(line, []byte("@generated")) || warns && bytes.Contains(line, []byte("generated")) {
			flags |= graph.Generated
		}
	}
	for folder := range strings.SplitSeq(path.Dir(file.Path), "/") {
		switch folder {
		case "vendor", "_vendor", "vendored", "third_party", "third-party", "thirdparty":
			flags |= graph.Vendored
		}
	}
	return flags
}
