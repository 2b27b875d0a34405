//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// watch follows the one program that is run before stop is called, and all that
// it starts. It looks at a fiftieth of the time so far, within 2 and 40 ms.
func watch() (stop func() figures) {
	var w watcher
	start := time.Now()
	cpuBefore, done, finished := childrenCPU(), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(finished)
		for {
			select {
			case <-done:
				return
			case <-time.After(min(max(time.Since(start)/50, 2*time.Millisecond), 40*time.Millisecond)):
				w.look()
			}
		}
	}()
	return func() figures {
		elapsed := time.Since(start)
		close(done)
		<-finished
		cpu := max(childrenCPU()-cpuBefore, 1)
		return figures{seconds: elapsed.Seconds(), ownCPUShare: w.ownCPU.Seconds() / cpu.Seconds(), peakBytes: float64(w.peak)}
	}
}

type watcher struct {
	peak   int64
	ownCPU time.Duration
}

func (w *watcher) look() {
	for _, pid := range children(os.Getpid()) {
		if programOf(pid) == programOf(os.Getpid()) { // not yet started, and with this process's memory
			continue
		}
		own := memoryOf(pid)
		sum := own.resident + w.resident(children(pid), own)
		w.peak, w.ownCPU = max(w.peak, own.peak, sum), max(w.ownCPU, cpuOf(pid))
	}
}

// resident sums over processes and their descendants. The kernel knows the peak
// of each, which may have fallen between two looks.
func (w *watcher) resident(pids []int, parent memory) (sum int64) {
	for _, pid := range pids {
		m := memoryOf(pid)
		if m.mapped != parent.mapped { // else it was just forked, and has its parent's pages
			sum += m.resident
			w.peak = max(w.peak, m.peak)
		}
		sum += w.resident(children(pid), m)
	}
	return sum
}

// What follows reads /proc, and takes a process that has ended for an empty one.

func children(pid int) (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(text)) {
			child, _ := strconv.Atoi(word)
			pids = append(pids, child)
		}
	}
	return pids
}

func programOf(pid int) string {
	path, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", pid))
	return path
}

type memory struct{ mapped, resident, peak int64 } // in bytes

func memoryOf(pid int) memory {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	return memory{kibibytes(status, "VmSize"), kibibytes(status, "VmRSS"), kibibytes(status, "VmHWM")}
}

// kibibytes reads a line such as "VmRSS: 12 kB", and returns bytes.
func kibibytes(table []byte, key string) (n int64) {
	_, rest, _ := strings.Cut(string(table), "\n"+key+":")
	_, _ = fmt.Sscan(rest, &n)
	return n << 10
}

// cpuOf leaves out the process's children. See proc_pid_stat(5).
func cpuOf(pid int) time.Duration {
	const utime, tick = 11, 10 * time.Millisecond // counted from the field after the name
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) < utime+2 {
		return 0
	}
	user, _ := strconv.Atoi(fields[utime])
	system, _ := strconv.Atoi(fields[utime+1])
	return time.Duration(user+system) * tick
}

func childrenCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // fails only for a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
