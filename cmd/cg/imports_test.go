package main

import (
	"os/exec"
	"strings"
	"testing"
)

const module = "example.com/codegraph/"

func TestImportRules(t *testing.T) {
	building := []string{
		module + "indexer", module + "toolchains", module + "artifact/remote", module + "cmd/internal/build",
		module + "internal/external", "github.com/smacker/go-tree-sitter",
	}
	for packages, banned := range map[string][]string{
		"artifact/...": {module + "indexer", module + "serve"},
		"internal/...": {module + "indexer", module + "serve", module + "artifact"},
		"indexer/...":  {module + "serve"},
		"serve/...":    building,
		"cmd/cg-serve": building,
	} {
		for line := range strings.Lines(goList(t, "-deps", module+packages)) {
			for _, ban := range banned {
				if dep := strings.TrimSpace(line); strings.HasPrefix(dep+"/", ban+"/") {
					t.Errorf("%s depends on %s; move what they share to internal/", packages, dep)
				}
			}
		}
	}
}

// The MCP library links os/exec for its clients, so the rule is held over this
// module's own packages.
func TestServingStartsNoProcess(t *testing.T) {
	format := `{{.ImportPath}}: {{join .Imports " "}} {{"\n"}}`
	for line := range strings.Lines(goList(t, "-deps", "-f", format, module+"serve/...", module+"cmd/cg-serve")) {
		if name, imports, _ := strings.Cut(line, ":"); strings.HasPrefix(name, module) && strings.Contains(imports, " os/exec ") {
			t.Errorf("%s imports os/exec, and is part of serving", name)
		}
	}
}

func goList(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...).Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list %v gave nothing: %v", args, err)
	}
	return string(out)
}
