//go:build linux

package main

import (
	"cmp"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"example.com/codegraph/indexer"
)

// benchRepository indexes the checkout that $CG_BENCH_REPO names, else this one.
func benchRepository(b *testing.B) (dir string, report *indexer.Report) {
	dir = cmp.Or(os.Getenv("CG_BENCH_REPO"), "../..")
	report, err := indexer.Run(b.Context(), indexer.Options{Dir: dir, Output: b.TempDir(), Runtime: "host", Force: true})
	if err != nil {
		b.Fatal(err)
	}
	return dir, report
}

// BenchmarkOwnWork measures this process alone, and so not the indexers.
func BenchmarkOwnWork(b *testing.B) {
	self := func() (cpu time.Duration, peakKB int64) {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), usage.Maxrss
	}
	before, _ := self()
	var report *indexer.Report
	var indexers time.Duration
	for b.Loop() {
		_, report = benchRepository(b)
		for _, u := range report.Units {
			indexers += u.Elapsed
		}
	}
	b.ReportMetric((b.Elapsed()-indexers).Seconds()/float64(b.N), "past-indexer-s")
	after, peak := self()
	b.ReportMetric((after-before).Seconds()/float64(b.N), "own-cpu-s")
	b.ReportMetric(float64(peak)/1e3, "own-peak-MB")
	b.ReportMetric(float64(report.Size)/1e6, "artifact-MB")
}

// BenchmarkQueryAgainstGrep compares whole processes, run in turn.
func BenchmarkQueryAgainstGrep(b *testing.B) {
	dir, report := benchRepository(b)
	query := []string{"query", "callers", report.Example, "--artifact", report.Path, "--root", "."}
	commands := [][]string{
		{"git", "grep", "-n", report.Example},
		append([]string{goBuild(b, b.TempDir(), "cg")}, query...),
		append([]string{goBuild(b, b.TempDir(), "cg-serve")}, query...),
	}
	times := make([][]time.Duration, len(commands))
	for b.Loop() {
		for i, words := range commands {
			command := exec.Command(words[0], words[1:]...)
			command.Dir = dir
			start := time.Now()
			if _, err := command.Output(); err != nil {
				b.Fatalf("%q: %v", words, err)
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	median := func(i int) float64 { return slices.Sorted(slices.Values(times[i]))[len(times[i])/2].Seconds() }
	b.ReportMetric(1000*median(0), "grep-ms")
	b.ReportMetric(median(1)/median(0), "cg/grep")
	b.ReportMetric(median(2)/median(0), "cg-serve/grep")
}
