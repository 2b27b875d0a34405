package python

import (
	"io/fs"
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/lang/python/locks"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text"
)

// pins are what a repository's lock and requirements files say.
type pins struct {
	folders  map[string]bool                // those with any
	locked   map[string][]locks.Pin         // by folder, from its most trusted lock file that can be read
	required map[string][]locks.Requirement // by folder
	faults   map[string]error               // by file
}

// Faults returns why each lock or requirements file that cannot be read cannot.
func Faults(tree *repo.Tree) map[string]error { return pinsOf(tree).faults }

func pinsOf(tree *repo.Tree) *pins { return repo.Shared(tree, "python pins", readPins) }

func readPins(tree *repo.Tree) *pins {
	all := &pins{map[string]bool{}, map[string][]locks.Pin{}, map[string][]locks.Requirement{}, map[string]error{}}
	var lockFiles []*repo.File
	requirements := map[string][]string{}
	for _, f := range tree.Files {
		switch dir := locks.RequirementsFolder(f.Path); {
		case locks.Rank(f.Path) >= 0:
			lockFiles = append(lockFiles, f)
		case path.Base(f.Path) == "requirements.txt": // it wins over its siblings
			requirements[dir] = slices.Insert(requirements[dir], 0, f.Path)
		case dir != "":
			requirements[dir] = append(requirements[dir], f.Path)
		}
	}
	slices.SortStableFunc(lockFiles, func(a, b *repo.File) int { return locks.Rank(a.Path) - locks.Rank(b.Path) })
	for _, f := range lockFiles {
		if dir := path.Dir(f.Path); !all.folders[dir] {
			content, err := lockText(tree, f)
			if err == nil {
				all.locked[dir], err = locks.Parse(f.Path, content)
			}
			all.folders[dir], all.faults[f.Path] = err == nil, err
		}
	}
	for dir, files := range requirements {
		unit.Closure(files, func(file string) (includes []string) {
			if f := tree.File(file); f.HasText() {
				var found []locks.Requirement
				found, includes, all.faults[file] = locks.ParseRequirements(file, f.Text)
				all.required[dir] = append(all.required[dir], found...)
			}
			return includes
		})
		all.folders[dir] = all.folders[dir] || len(all.required[dir]) > 0
	}
	return all
}

// largestLock bounds a lock file that is read although it is too large for the tree.
const largestLock = 32 << 20

func lockText(tree *repo.Tree, f *repo.File) ([]byte, error) {
	if f.Omitted != graph.TooLarge || f.Size > largestLock {
		return f.Text, f.ManifestFault()
	}
	data, err := fs.ReadFile(tree.Disk(), f.Path)
	clean, _ := text.Decode(data)
	return clean, err
}

// serving returns one pin of each package for the files in dir, and whether they leave no version
// open. Requirements add to those above them, as a folder of tests does to its
// project's. A lock file is complete, and only the requirements beside it add to it.
func (all *pins) serving(dir string, target locks.Target) (chosen []locks.Pin, isWhole bool) {
	taken := map[string]bool{}
	for dir = unit.Nearest(all.folders, dir); ; dir = unit.Nearest(all.folders, path.Dir(dir)) {
		for _, pin := range slices.Concat(target.Choose(all.locked[dir]), target.Choose(locks.Pins(all.required[dir]))) {
			if !taken[pin.Name] {
				chosen, taken[pin.Name] = append(chosen, pin), pin.Version != ""
			}
		}
		if dir == "." || all.locked[dir] != nil {
			break
		}
	}
	chosen = target.Choose(chosen)
	isOpen := slices.ContainsFunc(chosen, func(pin locks.Pin) bool { return pin.Version == "" })
	return chosen, all.locked[dir] != nil || !isOpen
}
