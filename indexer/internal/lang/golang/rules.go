package golang

import (
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
)

// Rules are how Go's names resolve.
var Rules = resolve.Rules{
	Modules: func(tree *repo.Tree) resolve.Modules { return newPackages(tree) },
	Builtins: "any append bool byte cap clear close comparable complex complex128 complex64 copy delete false float32 " +
		"float64 imag int int16 int32 int64 int8 iota len make max min new nil panic print println real recover rune " +
		"string true uint uint16 uint32 uint64 uint8 uintptr",
	Prelude: func() *syntax.File {
		return Parse("builtin.go", []byte("package builtin\n\ntype error interface{ Error() string }\n"))
	},
	Aliases: map[[2]string][2]string{ // the standard library's are those of $GOROOT/api
		{"os", "DirEntry"}:                         {"io/fs", "DirEntry"},
		{"os", "FileInfo"}:                         {"io/fs", "FileInfo"},
		{"os", "FileMode"}:                         {"io/fs", "FileMode"},
		{"os", "PathError"}:                        {"io/fs", "PathError"},
		{"html/template", "FuncMap"}:               {"text/template", "FuncMap"},
		{"debug/buildinfo", "BuildInfo"}:           {"runtime/debug", "BuildInfo"},
		{"golang.org/x/net/context", "Context"}:    {"context", "Context"},
		{"golang.org/x/net/context", "CancelFunc"}: {"context", "CancelFunc"},
	},
	Structural:  true,
	Conversions: true,
	Standard:    func(pkg string) bool { return !strings.Contains(strings.SplitN(pkg, "/", 2)[0], ".") },
	Dependency:  func(_, namespace string) string { return namespace },
}
