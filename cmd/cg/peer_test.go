//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/codegraph/indexer"
)

// BenchmarkBesidePeer runs cg and @colbymchenry/codegraph, whose program
// $CG_BENCH_PEER names, each in a clone of the Go repository $CG_BENCH_REPO.
func BenchmarkBesidePeer(b *testing.B) {
	peer, repository := os.Getenv("CG_BENCH_PEER"), os.Getenv("CG_BENCH_REPO")
	if peer == "" || repository == "" {
		b.Skip("set CG_BENCH_PEER and CG_BENCH_REPO")
	}
	b.Setenv("CODEGRAPH_TELEMETRY", "0")
	b.Setenv("DO_NOT_TRACK", "1")
	cg, ours, theirs := goBuild(b, b.TempDir(), "cg"), b.TempDir(), b.TempDir()
	var output []byte
	run := func(dir string, words ...string) float64 {
		command, start := exec.Command(words[0], words[1:]...), time.Now()
		command.Dir = dir
		var err error
		if output, err = command.Output(); err != nil {
			b.Fatalf("%q: %v", words, err)
		}
		return time.Since(start).Seconds()
	}
	run(ours, "git", "clone", "-q", repository, ".")
	run(theirs, "git", "clone", "-q", repository, ".")
	run(ours, "git", "ls-files", "*.go")
	files := strings.Fields(string(output))
	edit := func(dir string, n int) {
		run(dir, "sh", "-c", fmt.Sprintf(`printf '\nfunc added%d() {}\n' >>"$0"`, n), files[len(files)/2])
	}
	times := map[string][]float64{}
	note := func(name string, seconds float64) { times[name] = append(times[name], seconds) }
	precise := []string{cg, "index", "--runtime", "host", "--json"}
	run(ours, precise...)
	for n := 0; b.Loop(); n++ {
		run(theirs, "rm", "-rf", ".codegraph")
		note("peer-index", run(theirs, peer, "init"))
		note("syntax", run(ours, cg, "index", "--runtime", "none", "--force", "-o", filepath.Join(b.TempDir(), "graph.db.zst")))
		note("peer-unchanged", run(theirs, peer, "sync"))
		note("unchanged", run(ours, precise...))
		edit(ours, n)
		edit(theirs, n)
		note("peer-edit", run(theirs, peer, "sync"))
		whole := run(ours, precise...)
		var report indexer.Report
		if err := json.Unmarshal(output, &report); err != nil {
			b.Fatal(err)
		}
		note("edit", whole)
		for _, u := range report.Units {
			whole -= u.Elapsed.Seconds()
		}
		note("edit-past-indexer", whole)
	}
	median := func(name string) float64 { return slices.Sorted(slices.Values(times[name]))[len(times[name])/2] }
	for name := range times {
		b.ReportMetric(median(name), name+"-s")
	}
	b.ReportMetric(median("syntax")/median("peer-index"), "syntax/peer")
	b.ReportMetric(median("unchanged")/median("peer-unchanged"), "unchanged/peer")
}
