//go:build linux

package main

import (
	"bytes"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

// Between fork and exec, a child shows the memory of its parent.
func TestOwnMemoryIsNotCounted(t *testing.T) {
	ballast := bytes.Repeat([]byte{1}, 64<<20)
	var w watcher
	var done atomic.Bool
	var looking sync.WaitGroup
	looking.Go(func() {
		for !done.Load() {
			w.look()
		}
	})
	for range 100 {
		output(t, ".", "sleep", "0.002")
	}
	done.Store(true)
	looking.Wait()
	if w.peak == 0 || w.peak >= int64(len(ballast)) {
		t.Errorf("the peak of sleep is %d bytes", w.peak)
	}
	runtime.KeepAlive(ballast)
}
