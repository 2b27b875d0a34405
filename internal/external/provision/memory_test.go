package provision

import (
	"testing"
	"testing/fstest"
)

func TestMemoryIsTheLeastLimit(t *testing.T) {
	const meminfo = "MemTotal: 900 kB\nMemAvailable:     8 kB\n"
	for want, files := range map[int64]map[string]string{
		assumedMemory: {},
		8192:          {"proc/meminfo": meminfo, "proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"},
		500: {"proc/meminfo": meminfo, "proc/self/cgroup": "0::/a/b\n",
			"sys/fs/cgroup/a/b/memory.max": "700\n", "sys/fs/cgroup/a/memory.max": "500\n"},
		300: {"proc/meminfo": meminfo, "proc/self/cgroup": "5:cpu:/x\n4:memory:/docker/x\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "300\n"},
	} {
		system := fstest.MapFS{}
		for name, text := range files {
			system[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := memoryOf(system); got != want {
			t.Errorf("memory = %d, want %d", got, want)
		}
	}
}
