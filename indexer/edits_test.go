package indexer_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/testenv"
)

var (
	editSeed  = flag.Uint64("edits.seed", 1, "the seed of the random edits")
	editScale = flag.Int("edits.scale", 1, "a factor for their number")
)

var editKinds = []string{"remove", "rename", "restore", "replace names in", "add to", "change the manifest", "generate"}

// An editedLanguage says which files are a language's, and how to add to one.
type editedLanguage struct{ extension, manifest, declaration string }

var editedLanguages = map[string]editedLanguage{
	"go":         {".go", "go.mod", "func F#() {}"},
	"typescript": {".ts", "tsconfig.json", "export function f#() {}"},
	"python":     {".py", "pyproject.toml", "def f#(): pass"},
}

// A round has each kind of edit once, in a random order. A step makes its kind in
// every language, since the languages share no unit and --force is the slow part.
func TestAfterRandomEditsTheCacheGivesTheDigestOfForce(t *testing.T) {
	for _, tc := range []struct {
		folders, toolchains []string
		rounds              int
	}{
		{[]string{"app", "base", "lone"}, []string{"go"}, 3},
		{[]string{"app", "base", "web", "py"}, []string{"go", "typescript", "python"}, 1},
	} {
		t.Run(strings.Join(tc.toolchains, "+"), func(t *testing.T) {
			testenv.OwnCache(t, tc.toolchains...)
			c, afresh := newCheckout(t, tc.folders...), filepath.Join(t.TempDir(), "graph.db.zst")
			e := &editor{checkout: c, random: rand.New(rand.NewPCG(*editSeed, uint64(tc.rounds))), original: maps.Clone(c.files)}
			c.index(indexer.Options{})
			for round := range tc.rounds * *editScale {
				e.anyFile = round > 0
				for _, kind := range e.random.Perm(len(editKinds)) {
					var names []string
					for _, toolchain := range tc.toolchains {
						names = append(names, e.edit(editKinds[kind], editedLanguages[toolchain]))
					}
					cached, ran := c.index(indexer.Options{})
					t.Logf("%s %q: ran %q", editKinds[kind], names, ran)
					if forced, _ := c.index(indexer.Options{Force: true, Output: afresh}); cached.Digest != forced.Digest {
						t.Fatalf("seed %d: the cache gave %+v, and --force %+v", *editSeed, cached.Units, forced.Units)
					}
				}
			}
		})
	}
}

type editor struct {
	*checkout
	random   *rand.Rand
	original map[string]string
	anyFile  bool // manifests and .gitignore are removed and renamed too
	count    int
}

// replaceNames keeps a source's size, and changes what a manifest points to.
func replaceNames(text string) string {
	return strings.NewReplacer("Open", "Shut", "total", "count", "A()", "C()", "../base", "../lone", "./cart.ts", "./main.ts",
		"test/base\n", "test/root\n", "test/lone\n", "test/solo\n", `"py"`, `"pie"`).Replace(text)
}

// edit returns the file's name, or "" if none is left that suits the kind.
func (e *editor) edit(kind string, l editedLanguage) (name string) {
	e.count++
	files, suits := e.files, func(name string) bool { return path.Ext(name) == l.extension }
	switch {
	case kind == "generate" && l.extension == ".go":
		e.put("app/app_gen.go", fmt.Sprint(generatedSource, "// ", e.count, "\n"))
		return "app/app_gen.go"
	case kind == "change the manifest":
		suits = func(name string) bool { return path.Base(name) == l.manifest }
	case kind == "restore":
		files, suits = e.original, func(name string) bool { return e.files[name] != e.original[name] }
	case e.anyFile && (kind == "remove" || kind == "rename"):
		suits = func(string) bool { return true }
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !suits(name) })
	if len(names) == 0 {
		return ""
	}
	name = names[e.random.IntN(len(names))]
	switch text, ext := files[name], path.Ext(name); kind {
	case "remove":
		e.put(name, "")
	case "rename":
		e.put(name, "")
		e.put(strings.TrimSuffix(name, ext)+"2"+ext, text)
	case "restore":
		e.put(name, text)
	case "replace names in", "change the manifest":
		e.put(name, replaceNames(text))
	case "add to":
		e.put(name, "\n"+text+strings.ReplaceAll(l.declaration, "#", fmt.Sprint(e.count))+"\n")
	default:
		return ""
	}
	return name
}
