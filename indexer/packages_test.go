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

func TestPackagesFollowManifestsAndTags(t *testing.T) {
	testenv.OwnCache(t)
	c := &checkout{t, t.TempDir(), map[string]string{}}
	c.put("go.mod", "module lib\n")
	c.put("tools/go.mod", "module tools\n")
	for _, step := range []struct{ web, tags, want string }{
		{"1.0.0", "", "lib, tools, @acme/web 1.0.0"},
		{"1.1.0", "", "lib, tools, @acme/web 1.1.0"},
		{"1.1.0", "refs/tags/v2.0.0", "lib v2.0.0, tools v2.0.0, @acme/web 1.1.0"},
		{"1.1.0", "tools/v0.3.0 v2.0.0 @acme/web@1.2.0-rc.1", "lib v2.0.0, tools v0.3.0, @acme/web 1.2.0-rc.1"},
		{"1.1.0", "", "lib, tools, @acme/web 1.1.0"},
	} {
		c.put("web/package.json", `{"name": "@acme/web", "version": "`+step.web+`"}`)
		var got []string
		for _, line := range c.packages(indexer.Options{PackageVersions: strings.Fields(step.tags)}) {
			pkg, _, _ := strings.Cut(strings.SplitN(line, " ", 3)[2], " in ")
			got = append(got, pkg)
		}
		if strings.Join(got, ", ") != step.want {
			t.Errorf("with %s in the manifest and the tags %q: got %q", step.web, step.tags, got)
		}
	}

	opts := indexer.Options{Dir: c.dir, Runtime: "none", PackageVersions: []string{"other@1.0"}}
	if report, err := indexer.Run(t.Context(), opts); err != nil || !strings.Contains(causes(report), "package-version") {
		t.Errorf("a tag that fits no package: %+v, %v", report, err)
	}
	opts.PackageVersions = []string{"refs/heads/main"}
	if _, err := indexer.Run(t.Context(), opts); err == nil || !strings.Contains(err.Error(), "is no version") {
		t.Errorf("a branch for a tag: %v", err)
	}
}
