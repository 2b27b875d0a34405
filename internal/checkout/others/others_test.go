//go:build unix

package others

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/disk/cachedir"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// lay makes files, and links for "PATH -> TARGET", from the working folder.
func lay(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		path, target, isLink := strings.Cut(path, " -> ")
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		if isLink {
			check(t, os.Symlink(target, path))
		} else {
			check(t, os.WriteFile(path, nil, 0o666))
		}
	}
}

// project returns the options for a folder "app" with a list.
func project(t *testing.T, list string, paths ...string) Options {
	t.Helper()
	base := t.TempDir()
	t.Chdir(base)
	t.Setenv("HOME", base+"/home")
	t.Setenv(cachedir.Env, base+"/cache")
	lay(t, append(paths, "app/cg.yaml")...)
	check(t, os.WriteFile("app/cg.yaml", []byte("with: ["+list+"]"), 0o666))
	return Options{Root: base + "/app"}
}

func wantSources(t *testing.T, options Options, want ...string) {
	t.Helper()
	sources := Find(options).Sources
	var got []string
	for i, name := range Names(sources, "app") {
		line := name + " " + sources[i].From
		if fault := sources[i].Fault; fault == Untrusted {
			line += " untrusted"
		} else if fault != nil {
			line += ": " + fault.Cause
		}
		got = append(got, line)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestFolders(t *testing.T) {
	commit := strings.Repeat("a", 40) + ".db.zst"
	options := project(t, "",
		"all/billing.db.zst", "all/notes.txt", "all/backup.tar.zst", "all/.cg-tmp-1.db.zst", "all/plain.db",
		"all/maps/.cg/graph.db.zst", "all/maps/base.db.zst", "all/downloaded/graph.db.zst", "all/pushed/main.db.zst", "all/pushed/"+commit,
		"all/unindexed/.cg/.gitignore", "all/other/README.md", "all/other/deep/x.db.zst", "empty/README.md", "a=b.db.zst")
	options.Flags = []string{"all", "all/maps", "empty", "pay=all/billing.db.zst", "a=b.db.zst"}
	wantSources(t, options,
		"billing all/billing.db.zst", "downloaded all/downloaded/graph.db.zst", "maps all/maps/.cg/graph.db.zst", "plain all/plain.db",
		"pushed all/pushed/main.db.zst", "unindexed all/unindexed/.cg/graph.db.zst: not found",
		"all-maps all/maps/.cg/graph.db.zst", "empty empty: a folder with no artifact", "pay all/billing.db.zst", "a-b a=b.db.zst")
}

func TestReferences(t *testing.T) {
	options := project(t, "oci://h.test/team/billing/graph:latest, oci://h.test/graphs:maps, oci://h.test/old/billing, oci://h.test/team/billing:v2,"+
		"'oci://me:secret@h.test/x', 'https://h.test/x?token=secret'")
	wantSources(t, options,
		"billing oci://h.test/team/billing/graph:latest", "maps oci://h.test/graphs:maps", "old-billing oci://h.test/old/billing", "v2-billing oci://h.test/team/billing:v2",
		" oci://…@h.test/x: written with credentials", " https://h.test/x: no file, folder or oci:// reference")
	if listed, own := Find(options).Sources[1], Find(Options{Flags: []string{"oci://h.test/graphs:maps"}}).Sources[0]; listed.Path == own.Path || listed.Trusted || !own.Trusted {
		t.Errorf("the list has %+v, and the user %+v", listed, own)
	}
}

func TestTheListStaysInsideTheRoot(t *testing.T) {
	options := project(t, "../out/a.db.zst, /nowhere, ~/b.db.zst, link.db.zst, graphs",
		"out/a.db.zst", "out/lib/.cg/graph.db.zst", "home/b.db.zst", "app/link.db.zst -> ../out/a.db.zst",
		"app/graphs/c.db.zst -> ../../out/a.db.zst", "app/graphs/d -> ../../out/lib", "app/graphs/e/.cg -> ../../../out/lib/.cg",
		"app/graphs/f.db.zst", "app/graphs/g.db.zst -> f.db.zst")
	wantSources(t, options,
		"a ../out/a.db.zst untrusted", "nowhere /nowhere untrusted", "b ~/b.db.zst untrusted", "link link.db.zst untrusted", "c graphs/c.db.zst untrusted",
		"d graphs/d untrusted", "e graphs/e/.cg/graph.db.zst untrusted", "f graphs/f.db.zst", "g graphs/g.db.zst")

	options.Flags = []string{"out/a.db.zst"}
	if sources := Find(options).Sources; len(sources) != 9 || sources[0].Fault != nil {
		t.Errorf("a flag does not vouch for its entry: %+v", sources)
	}
	options.Trust = true
	for _, s := range Find(options).Sources {
		if _, err := os.Stat(s.Path); s.Fault != nil || (err != nil) != (s.From == "/nowhere") {
			t.Errorf("with trust: %+v, %v", s, err)
		}
	}
}

func TestNamesAreSafeAndDiffer(t *testing.T) {
	part := rapid.OneOf(rapid.SampledFrom([]string{"graph", "latest", "api", "API", "api-2", ".cg", "a b", "@", "app"}), rapid.String())
	rapid.Check(t, func(t *rapid.T) {
		var sources []Source
		for _, parts := range rapid.SliceOf(rapid.SliceOfN(part, 1, 3)).Draw(t, "paths") {
			sources = append(sources, Source{words: wordsOfPath("/" + strings.Join(parts, "/") + suffix)})
		}
		seen := map[string]bool{"app": true, "graph": true, "latest": true, "": true}
		for _, name := range Names(sources, "app") {
			if seen[strings.ToLower(name)] || strings.ContainsFunc(name, func(r rune) bool { return !config.InName(r) }) {
				t.Fatalf("one is called %q", name)
			}
			seen[strings.ToLower(name)] = true
		}
	})
}

func TestAListKnowsWhenItNoLongerHolds(t *testing.T) {
	options := project(t, "graphs, later/c.db.zst", "app/graphs/a.db.zst", "app/graphs/b/.cg/graph.db.zst", "app/graphs/c/README.md")
	for _, path := range []string{"graphs/a.db.zst", "graphs/new.db.zst", "graphs/b/.cg/graph.db.zst", "graphs/c/.cg/graph.db.zst", "later/c.db.zst", "cg.yaml"} {
		list := Find(options)
		for deadline := time.Now().Add(time.Minute); !list.Holds(); list = Find(options) { // until the stamps have settled
			list.Close()
			if time.Sleep(20 * time.Millisecond); time.Now().After(deadline) {
				t.Fatal("it never holds")
			}
		}
		lay(t, "app/"+path)
		if list.Holds() {
			t.Errorf("it holds after a write to %s", path)
		}
		list.Close()
	}
}
