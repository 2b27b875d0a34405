package clang

import (
	"encoding/json"
	"io/fs"
	"slices"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/text"
)

// Faults says of each compilation database that does not parse why not.
func Faults(tree *repo.Tree) map[string]error {
	faults := map[string]error{}
	if !slices.ContainsFunc(tree.Files, func(f *repo.File) bool { return f.Language == "c" || f.Language == "cpp" || f.Language == "objc" }) {
		return faults
	}
	disk, err := tree.Disk()
	if err != nil {
		return faults
	}
	defer disk.Close()
	for _, name := range databasesOf(tree, disk) {
		if data, err := fs.ReadFile(disk, name); err == nil { // most of the names are of no file
			data, _ = text.Decode(data)
			faults[name] = json.Unmarshal(data, new([]entry))
		}
	}
	return faults
}
