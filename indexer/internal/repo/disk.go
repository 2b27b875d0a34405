package repo

import (
	"io/fs"
	"os"
	"path/filepath"
)

// A Witness hears of each question to a [Disk] before it is answered, and so
// can tell later whether the answers still hold. Paths are absolute.
type Witness interface {
	Stat(path string)
	List(path string)
	Read(path string)
}

// A Disk is the real repository, with all that the tree leaves out. It follows
// no link out of the root.
type Disk struct{ tree *Tree }

// Disk returns the real repository. A plan that looked there in any other way
// would not be made again when what it saw changes.
func (t *Tree) Disk() Disk { return Disk{t} }

// Open implements [fs.FS].
func (d Disk) Open(name string) (fs.File, error) { return ask(d.tree, Witness.Read, fs.FS.Open, name) }

// Stat implements [fs.StatFS].
func (d Disk) Stat(name string) (fs.FileInfo, error) { return ask(d.tree, Witness.Stat, fs.Stat, name) }

// ReadDir implements [fs.ReadDirFS].
func (d Disk) ReadDir(name string) ([]fs.DirEntry, error) {
	return ask(d.tree, Witness.List, fs.ReadDir, name)
}

// ask opens the root for one question, so that a [Disk] needs no closing.
func ask[T any](t *Tree, tell func(Witness, string), answer func(fs.FS, string) (T, error), name string) (none T, _ error) {
	if t.Witness != nil && fs.ValidPath(name) {
		tell(t.Witness, filepath.Join(t.Root, name))
	}
	root, err := os.OpenRoot(t.Root)
	if err != nil {
		return none, err
	}
	defer root.Close()
	return answer(root.FS(), name)
}
