//go:build linux

package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/testenv"
	"example.com/codegraph/serve"
)

// goBuild builds one of the commands into dir.
func goBuild(t testing.TB, dir, name string, flags ...string) string {
	t.Helper()
	binary := filepath.Join(dir, name)
	args := append(append([]string{"build", "-o", binary}, flags...), "../"+name)
	if out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return binary
}

// smallArtifact indexes a repository in which Greet calls Name, into dir.
func smallArtifact(t *testing.T, dir string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":   "module example.test/hello\n",
		"hello.go": "package hello\n\nfunc Name() string { return \"you\" }\n\nfunc Greet() string {\n\treturn Name()\n}\n",
	} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	report, err := indexer.Run(t.Context(), indexer.Options{Dir: root, Output: dir, Runtime: "none"})
	if err != nil {
		t.Fatal(err)
	}
	return report.Path
}

func TestTheOfficialClientDrivesTheServer(t *testing.T) {
	server := exec.Command("cg", "serve", "--artifact", smallArtifact(t, t.TempDir()))
	server.Env = append(os.Environ(), "CG_CACHE_DIR="+t.TempDir())
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).
		Connect(t.Context(), &sdk.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "callers", Arguments: map[string]any{"target": "Name"}})
	if err != nil {
		t.Fatal(err)
	}
	if got := result.Content[0].(*sdk.TextContent).Text; !strings.Contains(got, "6 Greet") {
		t.Errorf("got %q", got)
	}
	if err := session.Close(); err != nil {
		t.Errorf("the server did not end cleanly: %v", err)
	}
}

// TestTheReaderNeedsNothingElse runs every tool in a container that holds only
// a static cg-serve and an artifact, and has no network.
func TestTheReaderNeedsNothingElse(t *testing.T) {
	engine := testenv.NeedContainers(t)
	dir := t.TempDir()
	goBuild(t, dir, "cg-serve", "-tags=netgo,osusergo,sqlite_omit_load_extension", "-ldflags=-s -linkmode=external -extldflags=-static")
	smallArtifact(t, dir)
	recipe := "FROM scratch\nCOPY --chmod=755 cg-serve graph.db.zst /\nUSER 1000\nENTRYPOINT [\"/cg-serve\"]\n"
	if err := os.WriteFile(filepath.Join(dir, "Dockerfile"), []byte(recipe), 0o644); err != nil {
		t.Fatal(err)
	}
	run := func(args ...string) string {
		out, err := exec.Command(engine, args...).CombinedOutput()
		if err != nil {
			t.Errorf("%q: %v\n%s", args, err, out)
		}
		return string(out)
	}
	const image = "localhost/cg-test-reader"
	run("build", "-q", "-t", image, dir)
	t.Cleanup(func() { run("rmi", image) })

	// Any other tool takes the name of a function for each argument that it requires.
	special := map[string]string{
		"change": "remove Name", "path": "Greet Name", "sql": "SELECT\tname\tFROM\tnodes", "search": "Name", "review": "--base /graph.db.zst",
	}
	mustSay := map[string]string{"callers": "Greet", "source": `"you"`, "status": "hello.go", "sql": "Greet", "path": "Greet"}
	tools, _ := serve.Tools()
	for _, tool := range tools {
		args := []string{"run", "--rm", "--network=none", "--read-only", "--cap-drop=all", "--tmpfs=/tmp:mode=1777", image, "query", tool.Name}
		for _, p := range tool.Params {
			if p.Required && special[tool.Name] == "" {
				args = append(args, "Name")
			}
		}
		args = append(args, strings.FieldsFunc(special[tool.Name], func(r rune) bool { return r == ' ' })...)
		if got := run(args...); !strings.Contains(got, cmp.Or(mustSay[tool.Name], "\n")) {
			t.Errorf("%s gave %q", tool.Name, got)
		}
	}
}
