//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
)

// A book holds the raw results of any number of runs on one machine.
type book struct {
	Machine string    `json:"machine"`
	Sample  sample    `json:"sample"`
	Results []*result `json:"results"`

	path string // "" if it is not kept
}

// A result is one measure of one tool on one checkout.
type result struct {
	Checkout string    `json:"checkout"`
	Tool     string    `json:"tool"`
	Version  string    `json:"version"`
	Measure  string    `json:"measure"`
	Runs     []figures `json:"runs,omitempty"`
	Note     string    `json:"note,omitempty"`
	Failure  string    `json:"failure,omitempty"` // and then there are no runs
}

// figures are those of one run or query, by these names.
type figures map[string]float64

const (
	seconds       = "seconds"
	aloneSeconds  = "alone_seconds" // while the tool's process had no child
	cpuSeconds    = "cpu_seconds"
	ownCPUSeconds = "own_cpu_seconds"
	peakBytes     = "peak_bytes" // resident, summed over the tree of processes
	ownPeakBytes  = "own_peak_bytes"
	diskBytes     = "disk_bytes"
	packedBytes   = "zstd_bytes"
	rightCallers  = "right"
	wrongCallers  = "wrong"
	missedCallers = "missed"
	tokens        = "tokens" // of 4 bytes
)

func openBook(path string) (*book, error) {
	b := &book{path: path}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return b, nil
	}
	if err == nil {
		err = json.Unmarshal(text, b)
	}
	if err != nil {
		return nil, fmt.Errorf("read the results in %s: %w", path, err)
	}
	return b, nil
}

// continueWith refuses to mix figures that cannot be compared.
func (b *book) continueWith(machine string, s sample) error {
	if len(b.Results) > 0 && (b.Machine != machine || b.Sample != s) {
		return fmt.Errorf("%s was made on %s, with -targets %d and -seed %d; match that, or name another file",
			b.path, b.Machine, b.Sample.Targets, b.Sample.Seed)
	}
	b.Machine, b.Sample = machine, s
	return b.save() // so that a bad path shows before the long runs
}

// record puts results in the place of earlier ones.
func (b *book) record(results []*result) error {
	for _, r := range results {
		if old := b.find(r.Checkout, r.Tool, r.Measure); old != nil {
			*old = *r
		} else {
			b.Results = append(b.Results, r)
		}
	}
	return b.save()
}

func (b *book) save() error {
	if b.path == "" {
		return nil
	}
	text, err := json.MarshalIndent(b, "", "\t")
	if err != nil {
		return err
	}
	if err := os.WriteFile(b.path+".new", append(text, '\n'), 0o644); err != nil {
		return err
	}
	return os.Rename(b.path+".new", b.path)
}

func (b *book) find(checkout, tool, measure string) *result {
	i := slices.IndexFunc(b.Results, func(r *result) bool { return r.Checkout == checkout && r.Tool == tool && r.Measure == measure })
	if i < 0 {
		return nil
	}
	return b.Results[i]
}

func thisMachine() string {
	cpu, _ := os.ReadFile("/proc/cpuinfo")
	memory, _ := os.ReadFile("/proc/meminfo")
	return fmt.Sprintf("%d cores of %s with %.0f GB, Linux on %s", runtime.NumCPU(),
		cmp.Or(field(cpu, "model name"), "an unnamed processor"), float64(kibibytes(memory, "MemTotal"))/1e9, runtime.GOARCH)
}
