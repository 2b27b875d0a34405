package provision

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
)

// assumedMemory stands in on systems that have no /proc.
const assumedMemory = 8 << 30

// AvailableMemory returns the bytes that indexers may share.
func AvailableMemory() int64 { return memoryOf(os.DirFS("/")) }

// memoryOf returns the least of the machine's available memory and the limits
// of this process's control groups, of either version.
func memoryOf(system fs.FS) int64 {
	read := func(file string) string {
		text, _ := fs.ReadFile(system, file) // a missing file sets no limit
		return string(text)
	}
	memory := int64(assumedMemory)
	if _, rest, ok := strings.Cut(read("proc/meminfo"), "MemAvailable:"); ok {
		if kB := leadingNumber(rest); kB > 0 {
			memory = kB << 10
		}
	}
	for line := range strings.Lines(read("proc/self/cgroup")) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 || fields[1] != "" && fields[1] != "memory" {
			continue
		}
		file := "memory.max"
		if fields[1] == "memory" {
			file = "memory.limit_in_bytes"
		}
		for group := path.Clean("/" + fields[2]); ; group = path.Dir(group) {
			if limit := leadingNumber(read(path.Join("sys/fs/cgroup", fields[1], group, file))); limit > 0 {
				memory = min(memory, limit)
			}
			if group == "/" {
				break
			}
		}
	}
	return memory
}

func leadingNumber(text string) (n int64) {
	_, _ = fmt.Sscanf(text, "%d", &n) // "max" is no limit
	return n
}
