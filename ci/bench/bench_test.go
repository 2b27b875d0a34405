//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/internal/testenv"
)

// shop returns a checkout of testdata/shop.txtar.
func shop(t *testing.T) string {
	t.Helper()
	testenv.Need(t, "git")
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	if err != nil {
		t.Fatal(err)
	}
	w := workspace{t.TempDir(), t.TempDir()}
	for _, f := range archive.Files {
		if err := os.WriteFile(filepath.Join(w.dir, f.Name), f.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	output(t, w.dir, "git", "init", "-q")
	if err := w.commit(t.Context(), "."); err != nil {
		t.Fatal(err)
	}
	return w.dir
}

func output(t *testing.T, dir string, words ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", words, err, out)
	}
	return string(out)
}

func tables(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := run(t.Context(), args, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestCGBesideGrep(t *testing.T) {
	testenv.OwnCache(t, "go")
	checkout, bin := shop(t), t.TempDir()
	output(t, "../..", "go", "build", "-ldflags=-s", "-o", bin, "./cmd/cg", "./cmd/cg-serve")
	state := func() string {
		return output(t, checkout, "git", "status", "--short", "--ignored") + output(t, checkout, "git", "rev-parse", "HEAD")
	}
	before, file := state(), filepath.Join(bin, "results.json")

	text := tables(t, "-cg", filepath.Join(bin, "cg"), "-runs", "1", "-rounds", "2", "-results", file, checkout)
	wantAll(t, text, "| One query | cg-serve / git-grep |", "`cg`'s own process works alone",
		"| **1.000** | **1.000** | **1.000** |",
		"| 0.300 | **1.000** | 0.000 |") // grep takes each Save for both
	if after := state(); after != before {
		t.Errorf("the checkout was %q, and is %q", before, after)
	}
	book, err := openBook(file)
	if err != nil {
		t.Fatal(err)
	}
	if want := 2*len(allMeasures) + 3*2; len(book.Results) != want {
		t.Errorf("%d results, want %d", len(book.Results), want)
	}
	for _, r := range book.Results {
		if r.Failure != "" {
			t.Fatalf("%s, %s: %s", r.Tool, r.Measure, r.Failure)
		}
		if r.Measure == accuracy && r.Tool != grepName && whollyRight(r.Runs) != 1 {
			t.Errorf("%s answered %v", r.Tool, r.Runs)
		}
	}
	if run := book.find(book.Results[0].Checkout, cgName, cold).Runs[0]; run[ownPeakBytes] == 0 ||
		run[peakBytes] <= run[ownPeakBytes] || run[aloneSeconds] >= run[seconds] {
		t.Errorf("a cold run shows no indexer beside cg: %v", run)
	}

	if again := tables(t, "-results", file); again != text {
		t.Errorf("the saved results give:\n%s\nwant:\n%s", again, text)
	}
	indexing, _, _ := strings.Cut(text, "One query")
	wantAll(t, tables(t, "-results", file, "-tools", grepName, "-measures", latency, checkout), indexing)
	if err := run(t.Context(), []string{"-results", file, "-seed", "2", checkout}, nil); err == nil || !strings.Contains(err.Error(), "-seed 1") {
		t.Errorf("results of another sample were merged: %v", err)
	}
}

func TestFailuresAreShown(t *testing.T) {
	script := func(body string) string {
		path := filepath.Join(t.TempDir(), "peer")
		if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		return path
	}
	text := tables(t, "-codegraph", script("exit 7"), "-gitnexus", script("sleep 60"), "-network", script("exit 0"),
		"-timeout", "500ms", "-measures", "cold,size", shop(t))
	wantAll(t, text, "| codegraph | failed |", "exit status 7", "| gitnexus | timed out |  |  |  | timed out |",
		"| codegraph-network | failed |") // it left no index
}

func TestAFailedUnitIsNoPreciseRun(t *testing.T) {
	if _, err := vetUnits(`{"units": [{"status": "indexed"}, {"status": "failed"}]}`); err == nil {
		t.Error("a failed unit passed")
	}
	note, err := vetUnits(`{"units": [{"root": "ui", "language": "typescript", "status": "partial", "cause": "why"}]}`)
	if want := "partly precise: typescript in `ui` (why)"; note != want || err != nil {
		t.Errorf("got %q, %v; want %q", note, err, want)
	}
}

func TestScore(t *testing.T) {
	dir := shop(t)
	truth, err := loadTruth(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]target{}
	for _, f := range truth.targets {
		named[f.qualified()] = f
	}
	for _, c := range []struct {
		of, given            string
		right, wrong, missed int
	}{
		{"Disk.Save", "", 0, 0, 2},
		{"Disk.Save", "Backup Backup", 1, 0, 1},
		{"Disk.Save", "Checkout Later Disk.Save", 0, 0, 2}, // an interface, a value, itself
		{"Disk.Save", "Play", 0, 1, 2},
		{"Game.Save", "Play Checkout", 1, 1, 0}, // the interface's method has another signature
		{"Box.Open", "Unpack", 0, 0, 0},         // an instance fits the interface
	} {
		given := []place{{"README.md", 1}}
		for name := range strings.FieldsSeq(c.given) {
			given = append(given, named[name].place)
		}
		if right, wrong, missed := truth.score(named[c.of], given); right != c.right || wrong != c.wrong || missed != c.missed {
			t.Errorf("%+v: got %d right, %d wrong, %d missed", c, right, wrong, missed)
		}
	}
}
