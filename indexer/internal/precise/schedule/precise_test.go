package schedule

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/testenv"
)

// The tests stand a script in for the indexer, under the real runtimes.
const toolchain = "typescript"

func script(text string) []runner.Command {
	const prelude = `const fs = require("fs"), out = text => fs.writeFileSync(process.argv[1], String(text));`
	return []runner.Command{{Args: []string{"node", "-e", prelude + text, runner.Output}}}
}

func taskOf(job runner.Job) Task {
	plan := func(*repo.Tree, *unit.Unit, unit.Settings) (runner.Job, error) { return job, nil }
	return Task{Unit: &unit.Unit{Root: ".", Sources: []string{"a.js"}}, Indexer: &unit.Indexer{Toolchain: toolchain, Plan: plan}}
}

func newTree(t *testing.T) *repo.Tree {
	return &repo.Tree{Root: t.TempDir(), Files: []*repo.File{{Path: "a.js", Text: []byte("clean\n")}}}
}

func writeFile(t *testing.T, file, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o755)); err != nil {
		t.Fatal(err)
	}
}

// runJob returns the job's result and what it wrote.
func runJob(t *testing.T, tree *repo.Tree, opts Options, job runner.Job) (result Result, output string) {
	t.Helper()
	results, err := Run(t.Context(), tree, []Task{taskOf(job)}, opts, nil, func(_ int, file, _ string) error {
		data, err := os.ReadFile(file)
		if output = string(data); output == "garbage" {
			return errors.New("not SCIP")
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return results[0], output
}

func TestFaultsOfAnIndexer(t *testing.T) {
	testenv.EachRuntime(t, toolchain, func(t *testing.T, runtime string) {
		for _, c := range []struct {
			name, script string
			cause        graph.Cause
			detail       string
		}{
			{"works", `out("ok")`, "", ""},
			{"crashes", `out("ok"); console.error("x".repeat(9999) + "\n\x1b[2Jlast words"); process.exit(3)`, graph.IndexerFailed, "\n[2Jlast words"},
			{"hangs", `process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)`, graph.TimedOut, "stopped after 500ms"},
			{"writes garbage", `out("garbage")`, graph.BadIndex, "not SCIP"},
			{"writes nothing", ``, graph.BadIndex, "no index"},
			{"writes a link", `fs.symlinkSync("repo/a.js", process.argv[1])`, graph.BadIndex, "no index"},
		} {
			opts := Options{Runtime: runtime}
			if c.cause == graph.TimedOut {
				opts.Timeout = 500 * time.Millisecond
			}
			got, _ := runJob(t, newTree(t), opts, runner.Job{Index: script(c.script)})
			if got.Runtime != runtime || got.Cause != c.cause || !strings.Contains(got.Detail, c.detail) || len(got.Detail) > 5000 {
				t.Errorf("%s: got %+v, want %q with %q", c.name, got, c.cause, c.detail)
			}
		}
	})
}

func TestFailedFetchIsReportedAndIndexingGoesOn(t *testing.T) {
	testenv.EachRuntime(t, toolchain, func(t *testing.T, runtime string) {
		job := runner.Job{Fetch: script(`throw "no registry"`), Index: script(`out("ok")`)}
		got, output := runJob(t, newTree(t), Options{Runtime: runtime}, job)
		if got.Cause != "" || !got.FetchFailed || !strings.Contains(got.Detail, "no registry") || output != "ok" {
			t.Errorf("got %+v and %q", got, output)
		}
	})
}

func TestTasksThatNeedNoRuntime(t *testing.T) {
	skipped, unknown := taskOf(runner.Job{}), taskOf(runner.Job{})
	skipped.Unit.Skip, unknown.Indexer = graph.Fixture, nil
	done := 0
	got, err := Run(t.Context(), newTree(t), []Task{skipped, unknown, taskOf(runner.Job{})}, Options{Runtime: None}, func(e Event) {
		if e.Phase == Done {
			done++
		}
	}, nil)
	if err != nil || done != 3 || got[0].Cause != graph.Fixture || got[1].Cause != graph.NoIndexer || got[2].Cause != graph.RuntimeNone {
		t.Errorf("got %+v, %v and %d events", got, err, done)
	}
	if _, err := Run(t.Context(), newTree(t), nil, Options{Runtime: "vm"}, nil, nil); err == nil {
		t.Error("an unknown runtime was accepted")
	}
}

func TestUnitsShareCoresAndMemory(t *testing.T) {
	testenv.NeedHost(t, toolchain)
	for _, c := range []struct{ each, want int64 }{{1, 3}, {45, 2}, {1000, 1}} {
		task := taskOf(runner.Job{Index: script(`out("ok")`), Memory: c.each})
		var running, arrived atomic.Int64
		// No task ends until as many as fit have reached this point together.
		full := make(chan struct{})
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		_, err := Run(ctx, newTree(t), []Task{task, task, task, task}, Options{Runtime: Host, Workers: 3, Memory: 99},
			func(e Event) {
				if e.Phase == Indexing && running.Add(1) > c.want {
					t.Errorf("more than %d tasks of size %d ran at once", c.want, c.each)
				}
			},
			func(int, string, string) error {
				if arrived.Add(1) == c.want {
					close(full)
				}
				select {
				case <-full:
				case <-ctx.Done():
				}
				running.Add(-1)
				return nil
			})
		cancel()
		if err != nil {
			t.Errorf("%d tasks of size %d never ran at once: %v", c.want, c.each, err)
		}
	}
}
