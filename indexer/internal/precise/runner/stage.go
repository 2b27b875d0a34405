package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Folders of every job, beside the generated files.
const (
	repoFolder = "repo"
	homeFolder = ".home"
	tempFolder = ".tmp"
)

// stage writes the unit's files and then the generated ones. It makes no link,
// so nothing that it writes can land outside the job's folder.
func (w *Workspace) stage(ctx context.Context, files []string) error {
	disk, err := os.OpenRoot(w.tree.Root)
	if err != nil {
		return err
	}
	defer disk.Close()
	out := writer{dir: w.folder.dir, made: map[string]bool{}}
	for _, dir := range []string{repoFolder, homeFolder, tempFolder} {
		if err := os.Mkdir(filepath.Join(out.dir, dir), 0o755); err != nil {
			return err
		}
	}
	for _, path := range slices.Concat(files, w.job.Ignored) {
		if !filepath.IsLocal(path) {
			return fmt.Errorf("%q is outside the repository", path)
		}
		switch file := w.tree.File(path); {
		case file.HasText():
			err = out.write(repoFolder+"/"+path, file.Text)
		case file != nil || slices.Contains(w.job.Ignored, path):
			err = out.copy(disk, path)
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	places := w.runtime.places(w)
	for path, data := range w.job.Files {
		if !filepath.IsLocal(path) {
			return fmt.Errorf("%q is outside the job's folder", path)
		}
		if err := out.write(path, []byte(places.forFile(path).expand(string(data)))); err != nil {
			return err
		}
	}
	return nil
}

// amend writes the files of the job's [Amender]. By now a command has run in the
// folder, so no link may lead out of it.
func (w *Workspace) amend() error {
	dir, err := os.OpenRoot(w.folder.dir)
	if err != nil {
		return err
	}
	defer dir.Close()
	files, err := w.job.Amender.Amend(func(path string) []byte {
		data, _ := dir.ReadFile(path) // the step that should have written it has its own error
		return data
	})
	for path, data := range files {
		err = errors.Join(err, dir.WriteFile(path, []byte(w.runtime.places(w).forFile(path).expand(string(data))), 0o644))
	}
	return err
}

// forFile escapes the places for a JSON file, where they stand inside strings.
func (p places) forFile(path string) places {
	if filepath.Ext(path) != ".json" {
		return p
	}
	escape := func(dir string) string { return strings.ReplaceAll(dir, `"`, `\"`) }
	return places{escape(p.job), escape(p.tool), escape(p.cache)}
}

// A writer fills a folder, making each subfolder once.
type writer struct {
	dir  string
	made map[string]bool
}

func (w writer) create(path string) (*os.File, error) {
	file := filepath.Join(w.dir, filepath.FromSlash(path))
	if dir := filepath.Dir(file); !w.made[dir] {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return nil, err
		}
		w.made[dir] = true
	}
	return os.Create(file)
}

func (w writer) write(path string, data []byte) error {
	f, err := w.create(path)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

// copy stages a file whose text the tree does not hold. One that cannot be read
// is left out, and the indexer does what it can without it.
func (w writer) copy(disk *os.Root, path string) error {
	from := openRegular(disk, path)
	if from == nil {
		return nil
	}
	defer from.Close()
	to, err := w.create(repoFolder + "/" + path)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// openRegular refuses a link, which could name a secret, and a pipe, which would block.
func openRegular(disk *os.Root, path string) *os.File {
	if info, err := disk.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, _ := disk.Open(path)
	return f
}
