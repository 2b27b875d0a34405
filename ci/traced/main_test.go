package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/testenv"
)

// TestScore traces the program of each archive in testdata. The archive's comment is the expected report.
func TestScore(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for language, commands := range map[string][][]string{
		"php":  {{filepath.Join(here, "instrument.php"), "."}, {"-d", "auto_prepend_file=" + filepath.Join(here, "trace.php"), "main.php"}},
		"ruby": {{"-r", filepath.Join(here, "trace.rb"), "main.rb"}},
	} {
		t.Run(language, func(t *testing.T) {
			testenv.Need(t, language)
			archive, err := txtar.ParseFile(filepath.Join("testdata", language+".txtar"))
			if err != nil {
				t.Fatal(err)
			}
			root, traced, trace := unpack(t, archive), unpack(t, archive), filepath.Join(t.TempDir(), "calls.tsv")
			for _, args := range commands {
				command := exec.Command(language, args...)
				command.Dir, command.Env = traced, append(os.Environ(), "TRACE="+trace)
				if out, err := command.CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, out)
				}
			}
			if _, err := indexer.Run(t.Context(), indexer.Options{Dir: root, Runtime: "none"}); err != nil {
				t.Fatal(err)
			}
			var report strings.Builder
			if err := run(t.Context(), &report, root, trace, true); err != nil {
				t.Fatal(err)
			}
			if report.String() != string(archive.Comment) {
				t.Errorf("got:\n%swant:\n%s", &report, archive.Comment)
			}
		})
	}
}

func unpack(t *testing.T, archive *txtar.Archive) string {
	dir := t.TempDir()
	files, err := txtar.FS(archive)
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
