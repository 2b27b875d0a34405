package indexer_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/artifact"
	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/testenv"
)

// packages indexes with no toolchain, and returns a sorted line for each fact that the artifact records.
func (c *checkout) packages(opts indexer.Options) []string {
	c.Helper()
	check := func(err error) {
		c.Helper()
		if err != nil {
			c.Fatal(err)
		}
	}
	opts.Dir, opts.Runtime = c.dir, "none"
	report, err := indexer.Run(c.Context(), opts)
	check(err)
	database, _, err := artifact.Unpack(c.Context(), report.Path)
	check(err)
	db, err := graphdb.Open(database)
	check(err)
	defer db.Close()
	stored, err := db.Meta(graph.MetaPackages)
	check(err)
	var all graph.Packages
	check(json.Unmarshal([]byte(stored), &all))

	labelled := func(label, value string) string {
		if value == "" {
			return ""
		}
		return label + value
	}
	var lines []string
	for _, p := range all.Provided {
		lines = append(lines, fmt.Sprintf("provides %s %s%s in %s: %s\n", p.Ecosystem, p.Name, labelled(" ", p.Version), p.Root, strings.Join(p.Modules, " ")))
	}
	for _, r := range all.Required {
		wanted := labelled(" ", r.Version) + labelled(" via ", string(r.Via)) + labelled(" locked ", r.Locked)
		lines = append(lines, fmt.Sprintf("requires %s %s%s in %s%s\n", r.Ecosystem, r.Name, wanted, r.Root, labelled(" as ", r.Alias)))
	}
	for _, file := range all.Unread {
		lines = append(lines, "unread "+file+"\n")
	}
	return slices.Sorted(slices.Values(lines))
}

// The comment of each archive has the lines of [checkout.packages].
func TestPackages(t *testing.T) {
	testenv.OwnCache(t)
	names, _ := filepath.Glob("testdata/packages/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		want := slices.Sorted(strings.Lines(string(archive.Comment)))
		for form, save := range map[string]func(string) string{
			"plain":        func(text string) string { return text },
			"BOM and CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			c := &checkout{t, t.TempDir(), map[string]string{}}
			for _, f := range archive.Files {
				c.put(f.Name, save(string(f.Data)+"\n"))
			}
			if got := c.packages(indexer.Options{NoSource: form != "plain"}); !slices.Equal(got, want) {
				t.Errorf("%s, %s: got\n%s", name, form, strings.Join(got, ""))
			}
		}
	}
}
