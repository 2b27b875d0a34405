package unit

import (
	"path"
	"strings"
)

// Nearest returns the innermost of folders that is dir or holds it, else ".".
func Nearest(folders map[string]bool, dir string) string {
	for dir != "." && !folders[dir] {
		dir = path.Dir(dir)
	}
	return dir
}

// Within reports whether name is dir or lies below it.
func Within(name, dir string) bool {
	rest, ok := strings.CutPrefix(name, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}

// Common returns the innermost folder that is or holds both a and b.
func Common(a, b string) string {
	for !Within(b, a) {
		a = path.Dir(a)
	}
	return a
}

// IsTestData reports whether a project in dir exists only to be tested on.
func IsTestData(dir string) bool { return testDataFolder(dir) != "" }

func testDataFolder(dir string) string {
	parts := strings.Split(dir, "/")
	for i, part := range parts {
		if part == "testdata" || part == "fixtures" || part == "__fixtures__" {
			return path.Join(parts[:i+1]...)
		}
	}
	return ""
}
