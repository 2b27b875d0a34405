package clang

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

func TestOnlyHarmlessFlagsPass(t *testing.T) {
	e := entry{Directory: "/far/app/build", Command: `cc -DA="b c" -I ../inc -I/usr/x -std=c11 -o a.o -MF a.d @more ` +
		`-fplugin=p.so -Xclang -load -include-pch ../a.pch -include ../../secret.h -c ../a.c`}
	if got, want := e.flags("/far/app"), []string{"-DA=b c", "-I./inc", "-std=c11"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDatabaseOfAnotherMachine(t *testing.T) {
	tree := &repo.Tree{Files: []*repo.File{{Path: "a.c"}, {Path: "src/a.c"}, {Path: "src/b.c"}}}
	if got := rootOf(tree, []entry{{File: "/far/app/src/a.c"}, {File: "/far/app/src/b.c"}}); got != "/far/app" {
		t.Errorf("the root is %q", got)
	}
}

func TestFewFilesOfAnotherProjectAreSkipped(t *testing.T) {
	for manifest, want := range map[string]graph.Cause{"x/linux/CMakeLists.txt": graph.Incidental, "x/meson.build": ""} {
		tree := &repo.Tree{Root: t.TempDir(), Files: []*repo.File{
			{Path: "a.go", Language: "go"}, {Path: "x/linux/A.c", Language: "c"}, {Path: manifest},
		}}
		if units := findUnits(tree, unit.Settings{}); len(units) != 1 || units[0].Skip != want {
			t.Errorf("with %s: got %+v, want the cause %q", manifest, units[0], want)
		}
	}
}

func TestDocumentsAreNoOtherProject(t *testing.T) {
	tree := &repo.Tree{Root: t.TempDir(), Files: []*repo.File{{Path: "a.c", Language: "c"}, {Path: "chip.pdf", Language: "pdf", Extracted: true}}}
	if units := findUnits(tree, unit.Settings{}); len(units) != 1 || units[0].Skip != "" {
		t.Errorf("got %+v", units[0])
	}
}

func TestDatabaseInUTF16(t *testing.T) {
	tree := &repo.Tree{Root: t.TempDir(), Files: []*repo.File{{Path: "a.c"}}}
	data := []byte{0xff, 0xfe}
	for _, c := range []byte(`[{"directory": "/app", "file": "a.c", "command": "cc -DA a.c"}]`) {
		data = append(data, c, 0)
	}
	if err := os.WriteFile(filepath.Join(tree.Root, databaseName), data, 0o644); err != nil {
		t.Fatal(err)
	}
	if got := readDatabases(tree)["a.c"]; !slices.Equal(got, []string{"-DA"}) {
		t.Errorf("the flags are %q", got)
	}
}
