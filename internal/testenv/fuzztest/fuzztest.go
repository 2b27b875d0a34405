// Package fuzztest gives fuzz targets their quick form: under plain `go test`,
// a target gets its seeds and some damaged copies of them, the same at each run.
package fuzztest

import (
	"flag"
	"math/rand/v2"
	"runtime/metrics"
	"slices"
	"testing"
)

// Inputs returns the seeds, and n more that are each a seed with a few edits.
// The real fuzzer gets only the seeds, since it does better by itself.
func Inputs[T ~string | ~[]byte](n int, seeds ...T) (all [][]byte) {
	for _, seed := range seeds {
		all = append(all, []byte(seed))
	}
	if flag.Lookup("test.fuzz").Value.String() != "" {
		return all
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range n {
		data := all[i%len(seeds)]
		for range 1 + random.IntN(3) {
			data = edit(random, data, all[random.IntN(len(seeds))])
		}
		all = append(all, data)
	}
	return all
}

// Add gives a target of one []byte its [Inputs].
func Add[T ~string | ~[]byte](f *testing.F, n int, seeds ...T) {
	for _, data := range Inputs(n, seeds...) {
		f.Add(data)
	}
}

// edit changes a byte, or puts a piece of other in the place of some.
func edit(random *rand.Rand, data, other []byte) []byte {
	at, from := random.IntN(len(data)+1), random.IntN(len(other)+1)
	cut, pasted := random.IntN(12), other[from:min(from+random.IntN(24), len(other))]
	if random.IntN(2) == 0 {
		cut, pasted = 1, []byte{byte(random.Uint32())}
	}
	return slices.Concat(data[:at], pasted, data[min(at+cut, len(data)):])
}

// Frugal fails the test if, by its end, Go has allocated more than so many bytes.
func Frugal(t *testing.T, most uint64) {
	before := allocated()
	t.Cleanup(func() {
		if used := allocated() - before; used > most {
			t.Errorf("%d bytes were allocated, and %d should do", used, most)
		}
	})
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
