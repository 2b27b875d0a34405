//go:build linux

package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/testenv"
)

// BenchmarkPullAndFirstAnswer starts each time with no artifact and an empty
// cache, and compares whole processes with one run of the indexer, on the
// checkout that $CG_BENCH_REPO names, else this one.
func BenchmarkPullAndFirstAnswer(b *testing.B) {
	start := time.Now()
	dir := cmp.Or(os.Getenv("CG_BENCH_REPO"), "../..")
	report, err := indexer.Run(b.Context(), indexer.Options{Dir: dir, Output: b.TempDir(), Runtime: "host", Force: true})
	if err != nil {
		b.Fatal(err)
	}
	indexing := time.Since(start)
	cg, ref := goBuild(b, b.TempDir(), "cg"), "oci://"+testenv.Registry(b).Host+"/bench"
	run := func(cache string, args ...string) {
		command := exec.Command(cg, append(args, "--root", dir)...)
		command.Env = append(os.Environ(), cachedir.Env+"="+cache)
		if out, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%q: %v\n%s", args, err, out)
		}
	}
	run(b.TempDir(), "push", ref, "--artifact", report.Path, "--force")
	for b.Loop() {
		cache := b.TempDir()
		pulled := filepath.Join(cache, "pulled.db.zst")
		run(cache, "pull", ref, "-o", pulled)
		run(cache, "query", "callers", report.Example, "--artifact", pulled)
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/indexing.Seconds(), "pull/index")
}
