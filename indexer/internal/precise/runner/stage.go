package runner

import (
	"bytes"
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
	for _, dir := range []string{repoFolder, homeFolder, tempFolder} {
		if err := os.Mkdir(filepath.Join(w.folder.dir, dir), 0o755); err != nil {
			return err
		}
	}
	for _, path := range slices.Concat(files, w.job.Ignored) {
		if !filepath.IsLocal(path) {
			return fmt.Errorf("%q is outside the repository", path)
		}
		switch file := w.tree.File(path); {
		case file.HasText():
			err = writeFile(w.folder.dir, repoFolder+"/"+path, bytes.NewReader(file.Text))
		case file != nil || slices.Contains(w.job.Ignored, path):
			err = copyFile(w.folder.dir, path, disk)
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	for path, data := range w.job.Files {
		if !filepath.IsLocal(path) {
			return fmt.Errorf("%q is outside the job's folder", path)
		}
		if err := writeFile(w.folder.dir, path, strings.NewReader(w.filledIn(path, data))); err != nil {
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
		err = errors.Join(err, dir.WriteFile(path, []byte(w.filledIn(path, data)), 0o644))
	}
	return err
}

// filledIn replaces the placeholders of a generated file. In JSON they stand inside strings.
func (w *Workspace) filledIn(path string, data []byte) string {
	p := w.runtime.places(w)
	if filepath.Ext(path) == ".json" {
		escape := func(dir string) string { return strings.ReplaceAll(dir, `"`, `\"`) }
		p = places{escape(p.job), escape(p.tool), escape(p.cache)}
	}
	return p.expand(string(data))
}

// writeFile makes a file at a path under dir, with the folders that it needs.
func writeFile(dir, path string, content io.Reader) error {
	file := filepath.Join(dir, filepath.FromSlash(path))
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	to, err := os.Create(file)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, content)
	return errors.Join(err, to.Close())
}

// copyFile stages a file whose text the tree does not hold. One that cannot be read
// is left out, and the indexer does what it can without it.
func copyFile(dir, path string, disk *os.Root) error {
	from := openRegular(disk, path)
	if from == nil {
		return nil
	}
	defer from.Close()
	return writeFile(dir, repoFolder+"/"+path, from)
}

// openRegular refuses a link, which could name a secret, and a pipe, which would block.
func openRegular(disk *os.Root, path string) *os.File {
	if info, err := disk.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, _ := disk.Open(path)
	return f
}
