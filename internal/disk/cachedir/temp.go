package cachedir

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// TempPrefix starts the name of each temporary file that cg makes, so that a
// walk can leave it out.
const TempPrefix = ".cg-tmp-"

// TempLife is longer than any process takes to fill a temporary file.
const TempLife = time.Hour

// machine tells apart those that share a folder but not their process ids.
var machine = sync.OnceValue(func() uint32 {
	host, _ := os.Hostname()
	space, _ := os.Readlink("/proc/self/ns/pid")
	return crc32.ChecksumIEEE([]byte(host + space))
})

// OwnTempPrefix starts the names of this process's temporary files. By it,
// [SweepTemps] knows when their owner is gone.
func OwnTempPrefix() string { return fmt.Sprintf("%s%08x-%d-", TempPrefix, machine(), os.Getpid()) }

// SweepTemps removes the temporary files and folders that killed processes left in dir.
func SweepTemps(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), TempPrefix) && isAbandoned(entry) {
			_ = Remove(filepath.Join(dir, entry.Name())) // it may be another user's
		}
	}
}

func isAbandoned(entry os.DirEntry) bool {
	var from uint32
	var pid int
	if _, err := fmt.Sscanf(entry.Name(), TempPrefix+"%x-%d-", &from, &pid); err == nil && from == machine() && pid > 0 {
		return !isRunning(pid)
	}
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > TempLife
}
