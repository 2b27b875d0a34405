package worktree

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/disk/record"
)

// stateVersion changes with the fields of a [state], and with how a file's text is read.
const stateVersion = "3"

// statePath names the record of a root, in the cache folder.
func statePath(root string) (string, error) {
	dir, err := cachedir.Dir()
	key := stateVersion + root
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_CONFIG_COUNT"} {
		key += "\x00" + os.Getenv(name) // they choose git's ignore rules
	}
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(dir, "trees", hex.EncodeToString(sum[:16])), err
}

// loadState returns an empty state if there is no sound one.
func loadState(root string) (s state) {
	path, err := statePath(root)
	if err != nil || !record.Load(path, &s) {
		return state{}
	}
	return s
}

func (s *state) save(root string) {
	path, err := statePath(root)
	if err != nil {
		return
	}
	if _, err := os.Stat(path); err != nil { // a machine that only serves never runs the indexer's trimming
		cachedir.RecordBounds.Trim(filepath.Dir(path), false)
	}
	record.Save(path, s)
}
