package unit

import (
	"io/fs"
	"maps"
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/repo"
)

// Installed looks for dependencies on the disk, since the tree leaves them out.
// It asks find, of each folder that holds one of the unit's files at any depth,
// for the folder of dependencies that serves it, or "". The disk that find gets
// follows no link out of the root.
func Installed(tree *repo.Tree, u *Unit, find func(disk fs.FS, dir string) string) map[string]string {
	found := map[string]string{}
	for _, file := range slices.Concat(u.Sources, u.Inputs) {
		for dir := path.Dir(file); ; dir = path.Dir(dir) {
			if _, asked := found[dir]; asked {
				break
			}
			found[dir] = find(tree.Disk(), dir)
		}
	}
	maps.DeleteFunc(found, func(_, folder string) bool { return folder == "" })
	return found
}
