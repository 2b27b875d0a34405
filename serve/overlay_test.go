package serve_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/serve"
)

func till() map[string]string {
	return map[string]string{
		"go.mod": "module till", "README.md": "# Till", "LICENSE": "Free",
		"tax.go": `package till ¶ file till

// tax is a fifth.
func tax(n int) int { ¶ def function tax +2
	return n / 5
}

func Gross(n int) int { ¶ def function Gross +2
	return n + tax(n) ¶ call tax.go::tax
}`,
		"print/print.go": `package till ¶ file till

func Receipt() int { ¶ def function Receipt +2
	return tax(100) ¶ call tax.go::tax
}`,
	}
}

// A checkout is a folder with the files of a graph, and a server laid over it.
type checkout struct {
	*serve.Server
	t             testing.TB
	root, graphAt string
}

func checkOut(t testing.TB, g *graph.Graph) *checkout {
	t.Helper()
	t.Setenv(cachedir.Env, t.TempDir())
	c := &checkout{t: t, root: t.TempDir()}
	for _, f := range g.Files {
		c.write(f.Path, string(f.Text))
	}
	c.serve(g)
	return c
}

func (c *checkout) serve(g *graph.Graph) {
	c.graphAt = filepath.Join(c.root, artifact.Dir, artifact.Name)
	c.must(os.MkdirAll(filepath.Dir(c.graphAt), 0o755))
	_, err := artifact.Pack(c.t.Context(), graphtest.Database(c.t, g), c.graphAt)
	c.must(err)
	c.restart()
}

func (c *checkout) restart() {
	s := serve.Open(serve.Options{Root: c.root})
	c.t.Cleanup(func() { s.Close() })
	c.Server = s
}

func (c *checkout) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *checkout) path(name string) string { return filepath.Join(c.root, name) }

func (c *checkout) write(name, text string) {
	c.must(os.MkdirAll(filepath.Dir(c.path(name)), 0o755))
	c.must(os.WriteFile(c.path(name), []byte(text), 0o644))
}

func (c *checkout) edit(name, was, is string) {
	text, err := os.ReadFile(c.path(name))
	c.must(err)
	c.write(name, strings.Replace(string(text), was, is, 1))
}

// says checks that a reply holds each text, or lacks it if it starts with "!".
func (c *checkout) says(tool string, a args, texts ...string) {
	c.t.Helper()
	reply := ask(c.t, c.Server, tool, a)
	for _, text := range texts {
		if part, lacks := strings.CutPrefix(text, "!"); strings.Contains(reply, part) == lacks {
			c.t.Errorf("%s %v: want %q in:\n%s", tool, a, text, reply)
		}
	}
}

func (c *checkout) callers() string {
	var places []string
	for _, r := range askJSON(c.t, c.Server, "callers", args{"target": "tax", "limit": 999}).Rows {
		places = append(places, fmt.Sprintf("%s:%d", r.File, r.Line))
	}
	return strings.Join(places, " ")
}

func TestEachCallSeesTheEditBeforeIt(t *testing.T) {
	for _, restarts := range []bool{false, true} {
		c := checkOut(t, graphtest.Build(till()))
		for i, step := range []struct {
			do   func()
			want string
		}{
			{func() {}, "print/print.go:4 tax.go:9"},
			{func() { c.edit("tax.go", "\n", "\r\n\r\n") }, "print/print.go:4 tax.go:10"},
			{func() { c.write("a/b/new.go", "tax(1)") }, "a/b/new.go:1 print/print.go:4 tax.go:10"},
			{func() { c.write("a/b/new.go", "\ntax()") }, "a/b/new.go:2 print/print.go:4 tax.go:10"},
			{func() { c.must(os.RemoveAll(c.path("a"))); c.write("a/b/new.go", "tax") }, "a/b/new.go:1 print/print.go:4 tax.go:10"},
			{func() { c.write("a/b/new.go", "\n\ntax") }, "a/b/new.go:3 print/print.go:4 tax.go:10"},
			{func() { c.write(".gitignore", "x\n") }, "a/b/new.go:3 print/print.go:4 tax.go:10"},
			{func() { c.write(".gitignore", "a\n"); c.write(".env", "tax") }, "print/print.go:4 tax.go:10"},
			{func() { c.must(os.Rename(c.path("print"), c.path("ink"))) }, "ink/print.go:4 tax.go:10"},
			{func() { c.edit("ink/print.go", "\n", "\n\n") }, "ink/print.go:5 tax.go:10"},
			{func() { c.edit("tax.go", "n + tax(n)", "n") }, "ink/print.go:5"},
			{func() { c.must(os.Remove(c.path("ink/print.go"))) }, ""},
		} {
			step.do()
			for range 3 { // the last ones find trusted stamps, and a quiet watcher
				if restarts {
					c.restart()
				}
				if got := c.callers(); got != step.want {
					t.Fatalf("step %d, restarts %v: got %q, want %q", i, restarts, got, step.want)
				}
				time.Sleep(20 * time.Millisecond)
			}
		}
	}
}

func TestTargetsAreTodays(t *testing.T) {
	c := checkOut(t, graphtest.Build(till()))
	c.says("callers", args{"target": "tax"}, "!changed")
	c.edit("tax.go", "\n", "\n\nfunc Fresh() int {\n\treturn tax(2)\n}\n")
	c.edit("tax.go", "\treturn n / 5", "\tn++\n\treturn n / 4")
	c.edit("tax.go", "Gross(n int)", "Gross(n, m int)")
	c.write("new.go", "package till\n\nvar x = Gross(1)\n")
	c.says("change", args{"intent": "rename", "target": "Gross", "to": "Net"}, "var x = Gross(1)", "!comments")
	c.says("callers", args{"target": "tax.go:9"}, "tax.go::tax: 3", "4 [mention,inferred]", "14 Gross", "2 files changed")
	c.says("callers", args{"target": "tax.go:14:13"}, "tax.go::tax")
	c.says("source", args{"targets": []string{"tax", "tax.go:14-99", "new.go"}}, "tax.go:7-11 tax", "n / 4", "tax.go:14-15", "1 package till")
	c.says("outline", args{"target": "tax.go"}, "13-15 func Gross(n, m int)")
	c.says("references", args{"target": "till.Fresh"}, "3 [mention]", "cg index")
	if _, err := c.Call(t.Context(), "callers", args{"target": "Other.Fresh"}); !errors.Is(err, serve.ErrNotFound) {
		t.Errorf("a wrong qualifier gave %v", err)
	}
}

func TestACallThatWasExtractedLeavesItsFunction(t *testing.T) {
	c := checkOut(t, graphtest.Build(till()))
	c.edit("print/print.go", "\treturn", "\treturn helper()\n}\n\nfunc helper() int {\n\treturn")
	c.says("callers", args{"target": "tax"}, "8 [inferred,edited]  return tax(100)", "!Receipt")
}

func TestWithoutSourceRowsAreStale(t *testing.T) {
	g := graphtest.Build(till())
	c := checkOut(t, g)
	for i := range g.Files {
		g.Files[i].Text = nil
	}
	g.Meta = map[string]string{graph.MetaSource: "none"}
	c.serve(g)
	c.edit("tax.go", "\n", "\n\n")
	c.says("callers", args{"target": "tax"}, "9 Gross [stale]", "4 Receipt  return tax(100)", "1 file changed")
	c.says("review", args{}, "tax.go (the graph has no source)", "Receipt")
}

func TestOnlyACheckoutIsLaidOver(t *testing.T) {
	c := checkOut(t, graphtest.Build(till()))
	c.edit("tax.go", "\n", "\n\n")
	for _, name := range []string{"go.mod", "README.md", "LICENSE"} {
		c.must(os.Remove(c.path(name)))
	}
	c.says("callers", args{"target": "tax"}, "9 Gross", "!changed")
	if _, err := c.Call(t.Context(), "review", nil); !errors.Is(err, serve.ErrUsage) {
		t.Errorf("review gave %v", err)
	}
}

func TestALinkedWorktreeIsItsOwnCheckout(t *testing.T) {
	g := graphtest.Build(till())
	c := checkOut(t, g)
	for _, f := range g.Files {
		c.write("trees/side/"+f.Path, "\n"+string(f.Text))
	}
	c.write(".git/worktrees/side/commondir", "../..\n")
	c.write("trees/side/.git", "gitdir: "+c.path(".git/worktrees/side")+"\n")
	c.says("callers", args{"target": "tax"}, "9 Gross", "!changed")
	t.Chdir(c.path("trees/side/print"))
	c.Server = serve.Open(serve.Options{})
	defer c.Close()
	c.says("callers", args{"target": "tax"}, "10 Gross", "5 files changed")
}

func TestRowsFollowTheirLines(outer *testing.T) {
	files := till()
	delete(files, "print/print.go")
	files["tax.go"] = "func tax() {} ¶ def function tax"
	for n := range 20 {
		files["use.go"] += fmt.Sprintf("func F%d() { ¶ def function F%[1]d +2\n\tv%[1]d := tax(%[1]d) ¶ call tax.go::tax\n}\n", n)
	}
	g := graphtest.Build(files)
	c := checkOut(outer, g)
	indexed := slices.Collect(strings.Lines(string(g.Files[len(g.Files)-1].Text)))
	rapid.Check(outer, func(t *rapid.T) {
		text := slices.Clone(indexed)
		for range rapid.IntRange(0, 15).Draw(t, "edits") {
			switch at := rapid.IntRange(0, len(text)-1).Draw(t, "at"); rapid.IntRange(0, 2).Draw(t, "how") {
			case 0:
				text = slices.Insert(text, at, rapid.SampledFrom([]string{"\n", "}\n", "\tother()\n"}).Draw(t, "line"))
			case 1:
				text = slices.Delete(text, at, at+1)
			default:
				text[at] = strings.Replace(text[at], " := ", " := -", 1)
			}
		}
		c.write("use.go", strings.Join(text, ""))
		want := "\nuse.go"
		for i, line := range text {
			if strings.Contains(line, "tax(") {
				want += fmt.Sprint(" ", i+1)
			}
			if strings.Contains(line, "-tax(") {
				want += "[edited]"
			}
		}
		got := strings.ReplaceAll(ask(outer, c.Server, "callers", args{"target": "tax", "brief": true}), "inferred,", "")
		// A line that has lost its function is in doubt too.
		if got = regexp.MustCompile(`\d+\[edited]`).ReplaceAllStringFunc(got, func(row string) string {
			if strings.Contains(want+" ", " "+row+" ") {
				return row
			}
			return strings.TrimSuffix(row, "[edited]")
		}); !strings.Contains(got, want+"\n") {
			t.Fatalf("got %s, want %s in:\n%s", got, want, strings.Join(text, ""))
		}
	})
}

// BenchmarkOverlay asks the same of an edited checkout and of the artifact alone.
func BenchmarkOverlay(b *testing.B) {
	c := checkOut(b, crowd(900, 1))
	c.edit("dir0/part000.go", "\n", "\n\n")
	for name, root := range map[string]string{"on": c.root, "off": b.TempDir()} {
		b.Run(name, func(b *testing.B) {
			s := serve.Open(serve.Options{Artifact: c.graphAt, Root: root})
			defer s.Close()
			for b.Loop() {
				ask(b, s, "callees", args{"target": "Caller0_0"})
			}
		})
	}
}
