package indexer_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/testenv"
)

// A checkout is a repository that a test edits.
type checkout struct {
	*testing.T
	dir   string
	files map[string]string
}

// newCheckout takes the named folders of testdata/units.txtar.
func newCheckout(t *testing.T, folders ...string) *checkout {
	archive, err := txtar.ParseFile("testdata/units.txtar")
	if err != nil {
		t.Fatal(err)
	}
	c := &checkout{t, t.TempDir(), map[string]string{}}
	for _, f := range archive.Files {
		if top, _, nested := strings.Cut(f.Name, "/"); !nested || slices.Contains(folders, top) {
			c.put(f.Name, string(f.Data))
		}
	}
	return c
}

// put writes a file, or removes it if text is "".
func (c *checkout) put(name, text string) {
	path := filepath.Join(c.dir, name)
	c.files[name] = text
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	if text == "" {
		delete(c.files, name)
		err = os.Remove(path)
	}
	if err != nil {
		c.Fatal(err)
	}
}

// index also returns the roots of the units whose indexer ran.
func (c *checkout) index(opts indexer.Options) (report *indexer.Report, ran string) {
	c.Helper()
	opts.Dir, opts.Runtime = c.dir, "host"
	report, err := indexer.Run(c.Context(), opts)
	if err != nil {
		c.Fatal(err)
	}
	for _, u := range report.Units {
		if !u.Cached && u.Runtime == "host" {
			ran += " " + u.Root
		}
	}
	return report, strings.TrimSpace(ran)
}

const generatedSource = "package app\n\nimport \"example.test/base\"\n\nfunc generated() base.Box { return base.New() }\n"

func TestAnEditRerunsOnlyWhatReadsIt(t *testing.T) {
	testenv.OwnCache(t, "go", "typescript")
	c := newCheckout(t, "app", "base", "lone", "web")
	last, _ := c.index(indexer.Options{})
	for _, step := range []struct {
		file, text, ran string
		differs         bool
	}{
		{"app/app.go", c.files["app/app.go"], "", false},
		{"lone/lone.go", strings.ReplaceAll(c.files["lone/lone.go"], "\n", "\r\n"), "", false},
		{"README.md", "Hello.\n", "", true},
		{"app/app.go", c.files["app/app.go"] + "\nfunc More() {}\n", "app", true},
		{"base/base.go", c.files["base/base.go"] + "\nfunc More() {}\n", "app base", true},
		{"base/base.go", c.files["base/base.go"], "", true},
		{"lone/go.mod", "module example.test/alone\n\ngo 1.22\n", "lone", true},
		{"app/app_gen.go", generatedSource, "app", true},
		{"app/app_gen.go", "package app\n\nfunc generated() int { return 0 }\n", "app", true},
		{"web/node_modules/dep/index.d.ts", "export function wrap<T>(v: T): T;\n", "web", true},
		{"web/node_modules/dep/index.d.ts", "export function wrap(v: any): any;\n", "web", true},
		{"cg.yaml", "units:\n  - {root: lone, tags: [extra]}\n", "lone", true},
	} {
		c.put(step.file, step.text)
		report, ran := c.index(indexer.Options{})
		if differs := report.Digest != last.Digest; ran != step.ran || differs != step.differs || report.Unchanged == differs {
			t.Errorf("after writing %s: ran %q, want %q; the digest differs: %t; untouched: %t", step.file, ran, step.ran, differs, report.Unchanged)
		}
		last = report
	}
	var steps []indexer.Step
	again, _ := c.index(indexer.Options{OnEvent: func(e indexer.Event) {
		if started, ok := e.(indexer.StepStarted); ok {
			steps = append(steps, started.Step)
		}
	}})
	if !slices.Equal(steps, []indexer.Step{indexer.StepScan}) || again.Symbols != last.Symbols || fmt.Sprint(again.Warnings) != fmt.Sprint(last.Warnings) {
		t.Errorf("with nothing changed, got the steps %v and %+v after %+v", steps, again, last)
	}
}

func TestIgnoredFilesThatACompilerReadsAreInTheKey(t *testing.T) {
	testenv.OwnCache(t, "clang")
	c := newCheckout(t, "c")
	database := func(flags string) string {
		return `[{"directory": "..", "file": "c/main.c", "command": "cc ` + flags + ` c/main.c"}]`
	}
	last, _ := c.index(indexer.Options{})
	for _, step := range [][2]string{
		{"build/compile_commands.json", database("-DFAST -Ibuild")},
		{"build/config.h", "#define SAFE 1\n"},
		{"build/config.h", "#define SAFE 0\n"},
		{"build/compile_commands.json", database("-Ibuild")},
	} {
		c.put(step[0], step[1])
		report, ran := c.index(indexer.Options{})
		if ran == "" || report.Digest == last.Digest {
			t.Errorf("after writing %q: ran %q, and the digest differs: %t", step, ran, report.Digest != last.Digest)
		}
		last = report
	}
}

func TestLineEndsAreNotInTheKey(t *testing.T) {
	testenv.OwnCache(t)
	c := newCheckout(t, "app", "base", "web", "py", "c", "others")
	key := func() string {
		key, err := indexer.Key(t.Context(), indexer.Options{Dir: c.dir, Runtime: "container"})
		if err != nil {
			t.Fatal(err)
		}
		return key
	}
	clean := key()
	for name, text := range c.files {
		c.put(name, strings.ReplaceAll(text, "\n", "\r\n"))
		if key() != clean {
			t.Fatalf("CRLF in %s changes the key", name)
		}
	}
}
