package lang

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/mod/modfile"

	"example.com/codegraph/indexer/internal/lang/clang"
	"example.com/codegraph/indexer/internal/lang/csharp"
	"example.com/codegraph/indexer/internal/lang/python"
	"example.com/codegraph/indexer/internal/lang/swift"
	"example.com/codegraph/indexer/internal/lang/typescript"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// manifests holds a parser for each file that says what imports mean, by its name.
var manifests = map[string]func(name string, text []byte) error{
	"go.mod":              func(name string, text []byte) error { _, err := modfile.Parse(name, text, nil); return err },
	"go.work":             func(name string, text []byte) error { _, err := modfile.ParseWork(name, text, nil); return err },
	"Cargo.toml":          parseTOML,
	"libs.versions.toml":  parseTOML,
	"pyproject.toml":      parseTOML,
	"pyrefly.toml":        parseTOML,
	"pyrightconfig.json":  func(_ string, text []byte) error { return typescript.DecodeJSON(text, new(any)) },
	"pubspec.yaml":        parseYAML,
	"pubspec.lock":        parseYAML,
	"pnpm-workspace.yaml": parseYAML,
	"pom.xml":             parseXML,
	"Package.swift":       swift.CheckManifest,
	"project.pbxproj":     swift.CheckProject,
}

// BrokenManifests returns those that do not parse, by path. Their languages go on
// with what they can make of them.
func BrokenManifests(tree *repo.Tree) (broken []graph.Unread) {
	faults := clang.Faults(tree)
	maps.Copy(faults, typescript.Faults(tree))
	maps.Copy(faults, python.Faults(tree))
	maps.Copy(faults, csharp.Faults(tree))
	for _, f := range tree.Files {
		if parse := manifests[path.Base(f.Path)]; parse != nil {
			faults[f.Path] = f.ManifestFault()
			if faults[f.Path] == nil {
				faults[f.Path] = parse(path.Base(f.Path), f.Text)
			}
		}
	}
	for _, file := range slices.Sorted(maps.Keys(faults)) {
		why := graph.BrokenManifest
		if f := tree.File(file); f != nil {
			why = cmp.Or(f.Omitted, why)
		}
		if err := faults[file]; err != nil && why != graph.NotCheckedOut && !unit.IsTestData(file) && !isTemplate(file) {
			detail, _, _ := strings.Cut(err.Error(), "\n")
			broken = append(broken, graph.Unread{Cause: graph.BrokenManifest, Name: file, Remedy: why.Remedy(), Detail: detail})
		}
	}
	return broken
}

// isTemplate recognises the folders of Cookiecutter and Mason, whose files parse only once they are filled in.
func isTemplate(file string) bool {
	return strings.Contains(file, "{{") || strings.Contains(file, "__brick__/")
}

func parseTOML(_ string, text []byte) error { return toml.Unmarshal(text, new(map[string]any)) }

func parseYAML(_ string, text []byte) error { return yaml.Unmarshal(text, new(map[string]any)) }

func parseXML(_ string, text []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Entity = xml.HTMLEntity // Maven accepts them
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
