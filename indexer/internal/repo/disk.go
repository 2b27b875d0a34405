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
type Disk struct {
	root *os.Root
	tree *Tree
}

// Disk opens the real repository. A plan that looked there in any other way
// would not be made again when what it saw changes.
func (t *Tree) Disk() (*Disk, error) {
	root, err := os.OpenRoot(t.Root)
	return &Disk{root, t}, err
}

// Close releases the root.
func (d *Disk) Close() error { return d.root.Close() }

// Open implements [fs.FS].
func (d *Disk) Open(name string) (fs.File, error) { return d.ask(Witness.Read, name).Open(name) }

// Stat implements [fs.StatFS].
func (d *Disk) Stat(name string) (fs.FileInfo, error) {
	return fs.Stat(d.ask(Witness.Stat, name), name)
}

// ReadDir implements [fs.ReadDirFS].
func (d *Disk) ReadDir(name string) ([]fs.DirEntry, error) {
	return fs.ReadDir(d.ask(Witness.List, name), name)
}

func (d *Disk) ask(question func(Witness, string), name string) fs.FS {
	if d.tree.Witness != nil && fs.ValidPath(name) {
		question(d.tree.Witness, filepath.Join(d.tree.Root, name))
	}
	return d.root.FS()
}
