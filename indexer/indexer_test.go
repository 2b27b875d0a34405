package indexer_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"example.com/codegraph/indexer"
)

func repository(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod": {Data: []byte("module example.test/app\n")},
		"app.go": {Data: []byte("package app\n\nfunc A() {}\n\nfunc B() { A() }\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestRunReportsItsStepsInOrder(t *testing.T) {
	var got []string
	report, err := indexer.Run(t.Context(), indexer.Options{Dir: repository(t), Runtime: "none", OnEvent: func(event indexer.Event) {
		switch e := event.(type) {
		case indexer.StepStarted:
			got = append(got, string(e.Step))
		case indexer.UnitChanged:
			got = append(got, fmt.Sprint(e.Unit.Language, " ", e.Phase))
		case indexer.Warning:
			got = append(got, e.Cause)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"scan", "go waiting", "index", "go done", "link", "write"}; !slices.Equal(got, want) {
		t.Errorf("got the events %q, want %q", got, want)
	}
	if report.Files != 2 || report.SourceFiles != 1 || report.Symbols != 2 || report.Example != "A" || report.Units[0].Calls != 1 {
		t.Errorf("got %+v", report)
	}
}

func TestACanceledRunLeavesNoArtifactAndNoTemporaryFile(t *testing.T) {
	for _, step := range []indexer.Step{indexer.StepScan, indexer.StepIndex, indexer.StepLink, indexer.StepWrite} {
		ctx, cancel := context.WithCancel(t.Context())
		out := t.TempDir()
		_, err := indexer.Run(ctx, indexer.Options{Dir: repository(t), Output: out, Runtime: "none", OnEvent: func(e indexer.Event) {
			if started, ok := e.(indexer.StepStarted); ok && started.Step == step {
				cancel()
			}
		}})
		cancel()
		if left, _ := filepath.Glob(filepath.Join(out, "*")); !errors.Is(err, context.Canceled) || len(left) > 0 {
			t.Errorf("canceled at %s: got %v, and left %v", step, err, left)
		}
	}
}
