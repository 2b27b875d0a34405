package walk

import (
	"io"
	"os"
	"path"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// isSource tells code from data, configuration and documents, by the name alone.
func isSource(name string) bool {
	name = strings.ToLower(name)
	switch ext := path.Ext(name); {
	case ext == "":
		return lexical.Among(name, "makefile gnumakefile justfile rakefile gemfile jenkinsfile dockerfile containerfile")
	case ext == ".sql" && (strings.Contains(name, "dump") || strings.Contains(name, "backup")):
		return false
	default:
		return language.ExtensionOf(name).IsSource
	}
}

// mayBeScript reports whether only its first line can show that a file is code.
func mayBeScript(name string) bool { return !strings.Contains(name, ".") }

func hasShebang(abs string) bool {
	f, err := os.Open(abs)
	if err != nil {
		return false
	}
	defer f.Close()
	var start [2]byte
	_, err = io.ReadFull(f, start[:])
	return err == nil && string(start[:]) == "#!"
}

// steersBuild names the files without which source code is not understood as
// its compiler would.
func steersBuild(fullPath, name string) bool {
	switch name {
	case "lerna.json", "composer.json", "mypy.ini", "pytest.ini", "tox.ini", "py.typed":
		return true
	case "modules.txt":
		return path.Base(path.Dir(fullPath)) == "vendor"
	}
	return isManifest(name) || path.Ext(name) == ".csproj"
}
