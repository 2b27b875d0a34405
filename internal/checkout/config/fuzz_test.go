package config

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/codegraph/internal/testenv/fuzztest"
)

func FuzzConfig(f *testing.F) {
	fuzztest.Add(f, 300, sample, `{"include": ["a/{b,c}"], "units": [{"skip": true}]}`,
		"boundaries:\n- {from: a, deny: [ext:os]}\nindexers:\n  - name: x\n    root: a/b\n    files: '*.x'\n    command: |\n      run\n",
		"%YAML 1.2\n---\n? include\n: &a !!str x\nexclude: *a\n<<: {tags: >-\n  b}\n...\n")
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzztest.Frugal(t, 16<<20+5000*uint64(len(data)))
		c := &Config{File: "cg.yaml", MaxFileSize: 1, Defaults: UnitSettings{Timeout: 1}}
		if err := c.parse(data); err != nil {
			if !strings.HasPrefix(err.Error(), c.File) {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		badGlob := func(glob string) bool {
			return !doublestar.ValidatePattern(glob) || slices.Contains(strings.Split(glob, "/"), "..")
		}
		if c.MaxFileSize < 1 || c.MaxFileSize > largestFileSize || c.Defaults.Timeout <= 0 ||
			slices.ContainsFunc(slices.Concat(c.Include, c.Exclude), badGlob) ||
			slices.ContainsFunc(c.Defaults.Tags, func(tag string) bool { return strings.ContainsAny(tag, "- ,") }) ||
			slices.ContainsFunc(c.Indexers, func(x Indexer) bool { return !fs.ValidPath(x.Root) || !fs.ValidPath(x.Output) || x.Command == nil }) {
			t.Errorf("it took %+v", c)
		}
	})
}
