//go:build !linux

package walk

import "os"

func readDir(dir string) ([]entry, error) {
	list, err := os.ReadDir(dir)
	entries := make([]entry, len(list))
	for i, e := range list {
		entries[i] = entry{e.Name(), e.Type()}
	}
	return entries, err
}
