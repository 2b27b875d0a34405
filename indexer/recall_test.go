package indexer_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/testenv"
)

var (
	editSeed  = flag.Uint64("edits.seed", 1, "the seed of the random edits")
	editScale = flag.Int("edits.scale", 1, "a factor for their number")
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

func TestAfterRandomEditsTheCacheGivesTheDigestOfForce(t *testing.T) {
	for _, tc := range []struct {
		folders, toolchains []string
		edits               int
	}{
		{[]string{"app", "base", "lone"}, []string{"go"}, 20},
		{[]string{"app", "base", "web", "py"}, []string{"go", "typescript", "python"}, 6},
	} {
		t.Run(strings.Join(tc.toolchains, "+"), func(t *testing.T) {
			testenv.OwnCache(t, tc.toolchains...)
			c, random := newCheckout(t, tc.folders...), rand.New(rand.NewPCG(*editSeed, uint64(tc.edits)))
			original, afresh := maps.Clone(c.files), filepath.Join(t.TempDir(), "graph.db.zst")
			c.index(indexer.Options{})
			for i := range tc.edits * *editScale {
				did := c.randomEdit(random, original, i)
				cached, ran := c.index(indexer.Options{})
				t.Logf("%s: ran %q", did, ran)
				if forced, _ := c.index(indexer.Options{Force: true, Output: afresh}); cached.Digest != forced.Digest {
					t.Fatalf("seed %d: the cache gave %+v, and --force %+v", *editSeed, cached.Units, forced.Units)
				}
			}
		})
	}
}

func (c *checkout) randomEdit(random *rand.Rand, original map[string]string, n int) (did string) {
	pick := func(files map[string]string) string {
		return slices.Sorted(maps.Keys(files))[random.IntN(len(files))]
	}
	name := pick(c.files)
	text, ext := c.files[name], filepath.Ext(name)
	switch random.IntN(8) {
	case 0:
		c.put(name, "")
		return "removed " + name
	case 1:
		c.put(name, "")
		c.put(strings.TrimSuffix(name, ext)+"2"+ext, text)
		return "renamed " + name
	case 2:
		name = pick(original)
		c.put(name, original[name])
		return "restored " + name
	case 3:
		c.put("app/app_gen.go", fmt.Sprint(generatedSource, "// ", n, "\n"))
		return "generated a source"
	case 4: // in a source, a change of the same size; in a manifest, of what it points to
		c.put(name, strings.NewReplacer("Open", "Shut", "total", "count", "../base", "../lone", "./cart.ts", "./main.ts", "test/base\n", "test/root\n").Replace(text))
		return "replaced names in " + name
	case 5:
		c.put(name, "\n"+text)
		return "shifted " + name
	}
	added := map[string]string{".go": "func F#() {}", ".ts": "export function f#() {}", ".py": "def f#(): pass", ".mod": "// #"}[ext]
	c.put(name, text+strings.ReplaceAll(added, "#", fmt.Sprint(n))+"\n")
	return "added to " + name
}
