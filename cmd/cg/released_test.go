//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"example.com/codegraph/cmd/internal/read"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/external/provision"
	"example.com/codegraph/serve"
)

// released holds what users rely on: a list for each kind of name that the docs show, and samples of the files that they keep.
const released = "testdata/released"

// A surface is the lines of one list.
type surface []string

func (s *surface) add(format string, args ...any) { *s = append(*s, fmt.Sprintf(format, args...)) }

// keep fails if a line of the list at path is gone, or if the list lacks one.
// With grow, it adds those that the list lacks. It never takes a line out.
func (s surface) keep(path string, grow bool) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	listed := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	without := func(lines, others []string) []string {
		return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(lines))), func(line string) bool { return slices.Contains(others, line) })
	}
	switch gone, added := without(listed, s), without(s, listed); {
	case len(gone) > 0:
		return fmt.Errorf("these of %s were released, and must stay in the program and in the docs:\n%s", path, strings.Join(gone, "\n"))
	case len(added) == 0:
		return nil
	case !grow:
		return fmt.Errorf("%s lacks these; if they may stay for good, run `go test ./cmd/cg -run Released -update`:\n%s", path, strings.Join(added, "\n"))
	}
	return os.WriteFile(path, []byte(strings.Join(without(s, nil), "\n")+"\n"), 0o644)
}

func (s surface) check(t *testing.T, name string) {
	t.Helper()
	if err := s.keep(filepath.Join(released, name), *update); err != nil {
		t.Error(err)
	}
}

func TestAReleasedListOnlyGrows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "list")
	if err := os.WriteFile(path, []byte("a\nc\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		has      surface
		grow, ok bool
		after    string
	}{
		{surface{"c", "a"}, false, true, "a\nc\n"},
		{surface{"a", "b"}, true, false, "a\nc\n"},
		{surface{"a", "b", "c"}, false, false, "a\nc\n"},
		{surface{"a", "c", "b"}, true, true, "a\nb\nc\n"},
	} {
		err := c.has.keep(path, c.grow)
		if after, _ := os.ReadFile(path); (err == nil) != c.ok || string(after) != c.after {
			t.Errorf("%+v: got %v and %q", c, err, after)
		}
	}
}

// userDocs returns the sections of the pages for users. Only what they show is promised.
func userDocs(t *testing.T) (sections []string) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range pages {
		if name := filepath.Base(page); name != "architecture.md" && name != "contributing.md" {
			sections = append(sections, regexp.MustCompile(`(?m)^#+ `).Split(readText(t, page), -1)...)
		}
	}
	return sections
}

// codeWords returns the words that sections show in code spans, or as keys of JSON:
// "`rows[].id`" gives rows and id.
func codeWords(sections []string) []string {
	text := strings.Join(sections, "\n")
	code := regexp.MustCompile(`"\w+":`).FindAllString(text, -1)
	prose := regexp.MustCompile("(?s)```.*?```").ReplaceAllString(text, "")
	code = append(code, regexp.MustCompile("`[^`]+`").FindAllString(prose, -1)...)
	return regexp.MustCompile(`\$?\w+`).FindAllString(strings.Join(code, " "), -1)
}

// shown returns the lines whose names, as in "units[].root", are all among words.
func (s surface) shown(words []string) surface {
	return slices.DeleteFunc(s, func(line string) bool { return !spelledWith(words, line) })
}

func spelledWith(words []string, path string) bool {
	names := strings.Split(strings.ReplaceAll(path, "[]", ""), ".")
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(words, name) })
}

// The pages of commands and of tools are generated, so they show all that is not hidden.
// The hidden commands count too: installed hooks and completion scripts call them.
func TestReleasedCommands(t *testing.T) {
	var s surface
	for program, grammar := range map[string]any{"cg": new(commands), "cg-serve": new(read.Commands), "cg query": new(read.Location)} {
		s.addCommand(kong.Must(grammar, kong.Name(program)).Model.Node)
	}
	s.check(t, "commands.txt")
}

func (s *surface) addCommand(node *kong.Node) {
	command := node.FullPath()
	s.add("%s", command)
	for i, p := range node.Positional {
		s.addArgument(fmt.Sprintf("%s #%d", command, i+1), p.Required, p.EnumSlice())
	}
	for _, flag := range node.Flags {
		if flag.Hidden {
			continue
		}
		value := " VALUE"
		if flag.IsBool() {
			value = ""
		}
		s.addArgument(command+" --"+flag.Name+value, flag.Required, flag.EnumSlice())
		if flag.Short != 0 {
			s.add("%s -%c is --%s", command, flag.Short, flag.Name)
		}
	}
	for _, child := range node.Children {
		s.addCommand(child)
	}
}

// addArgument gives "optional" a line of its own, so that an argument can become that, but not cease to be.
func (s *surface) addArgument(name string, required bool, values []string) {
	if s.add("%s", name); !required && !strings.Contains(name, " --") {
		s.add("%s optional", name)
	}
	for _, value := range values {
		if value != "" {
			s.add("%s = %s", name, value)
		}
	}
}

func TestReleasedTools(t *testing.T) {
	var s surface
	tools, common := serve.Tools()
	for _, tool := range append(tools, serve.Tool{Name: "*", Params: common}) {
		s.add("%s", tool.Name)
		place := 0
		for _, p := range tool.Params {
			if s.addArgument(fmt.Sprintf("%s %s %T", tool.Name, p.Name, p.Zero), p.Required, p.Enum); p.Positional {
				place++
				s.add("%s %s is #%d", tool.Name, p.Name, place)
			}
		}
	}
	var out bytes.Buffer
	var reply struct {
		Result struct{ Tools []struct{ Name string } }
	}
	request := strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}` + "\n")
	if err := serve.Open(serve.Options{}).ServeMCP(t.Context(), request, &out, serve.MCPOptions{}); err != nil || json.Unmarshal(out.Bytes(), &reply) != nil {
		t.Fatalf("%v: %s", err, &out)
	}
	for _, tool := range reply.Result.Tools {
		s.add("%s is core", tool.Name)
	}
	s.check(t, "tools.txt")
}

// No server can list its routes, so this asks for each that routes.txt has.
func TestReleasedRoutes(t *testing.T) {
	t.Setenv("CG_CACHE_DIR", t.TempDir())
	routes, err := os.ReadFile(filepath.Join(released, "routes.txt"))
	if err != nil {
		t.Fatal(err)
	}
	server := serve.Open(serve.Options{Artifact: filepath.Join(released, "format-1/graph.db.zst")})
	defer server.Close()
	for line := range strings.Lines(string(routes)) {
		var command, method, path, media string
		if _, err := fmt.Sscanf(line, "cg %s %s %s %s", &command, &method, &path, &media); err != nil {
			t.Fatal(line, err)
		}
		ctx, stop := context.WithCancel(t.Context())
		ask := func(address string) {
			defer stop()
			request, _ := http.NewRequestWithContext(ctx, method, address, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`))
			request.URL.Path = path
			request.Header.Set("Content-Type", "application/json")
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Errorf("%s%v", line, err)
				return
			}
			if response.Body.Close(); response.StatusCode != http.StatusOK || !strings.HasPrefix(response.Header.Get("Content-Type"), media) {
				t.Errorf("%sgave %s, %s", line, response.Status, response.Header.Get("Content-Type"))
			}
		}
		if command == "ui" {
			err = server.ListenUI(ctx, serve.UIOptions{Ready: ask})
		} else {
			err = server.ListenMCP(ctx, serve.HTTPOptions{Address: "0", Ready: ask}, serve.MCPOptions{})
		}
		if stop(); err != nil {
			t.Error(line, err)
		}
	}
}

func TestReleasedConfiguration(t *testing.T) {
	c, err := config.Load(released)
	if err != nil {
		t.Fatal(err)
	}
	unit, x, rule := c.Units[0], c.Indexers[0], c.Boundaries[0]
	for _, pair := range [][2]string{
		{fmt.Sprintln(c.Include, c.Exclude, c.Output, c.MaxFileSize, c.OS, c.Arch, c.Defaults.Tags, *c.Defaults.Fetch, c.Defaults.Timeout),
			"[src *.md] [src/old] graph.db.zst 4194304 darwin arm64 [sqlite] false 10m0s"},
		{fmt.Sprintln(unit.Root, unit.Language, *unit.Skip, unit.Tags, *unit.Fetch, unit.Timeout),
			"src/* go true [integration] true 1m30s"},
		{fmt.Sprintln(x.Name, x.Root, x.Files, x.Inputs, x.Image, x.Fetch, x.Command, x.Output),
			"csharp src/backend [*.cs] [*.csproj] registry.example/team/scip-dotnet:1 [dotnet restore] [scip-dotnet index] out/index.scip"},
		{fmt.Sprintln(rule.From, rule.Except, rule.Deny, rule.Allow, rule.Tests, rule.Reason),
			"[src/store] [src/store/wire.go] [src/web] [src/web/types.go] true storage knows nothing of HTTP"},
	} {
		if pair[0] != pair[1]+"\n" {
			t.Errorf("got  %swant %s", pair[0], pair[1])
		}
	}

	var s surface
	var schema keySchema
	if err := json.Unmarshal(config.Schema, &schema); err != nil {
		t.Fatal(err)
	}
	s.addKeys("", schema)
	s.shown(codeWords(userDocs(t))).check(t, "keys.txt")
}

func TestReleasedLock(t *testing.T) {
	lock, err := provision.ReadLock(released)
	want := provision.LockedImage{Image: "registry.example/team/cg-toolchains@sha256:" + strings.Repeat("0a", 32), Pins: "7b3a2b29b201b92e"}
	if err != nil || lock.Toolchains["go"] != want {
		t.Errorf("got %+v, %v", lock, err)
	}
}

func TestReleasedVariables(t *testing.T) {
	var s surface
	variable := regexp.MustCompile(`"(CG_[A-Z_]+)"`)
	sources := goList(t, "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, module+"...")
	for _, file := range strings.FieldsFunc(sources, func(r rune) bool { return r == '\n' }) {
		for _, match := range variable.FindAllStringSubmatch(readText(t, file), -1) {
			s.add("%s", match[1])
		}
	}
	s.shown(codeWords(userDocs(t))).check(t, "variables.txt")
}

type keySchema struct {
	Properties map[string]keySchema
	Items      *keySchema
}

func (s *surface) addKeys(prefix string, schema keySchema) {
	for key, value := range schema.Properties {
		if s.add("%s%s", prefix, key); value.Items != nil {
			s.addKeys(prefix+key+"[].", *value.Items)
		}
	}
}
