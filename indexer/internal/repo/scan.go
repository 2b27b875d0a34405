package repo

import (
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/checkout/walk"
	"example.com/codegraph/internal/external/git"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/notebook"
	"example.com/codegraph/internal/text/limit"
)

// Options say how to scan. The zero value reads every input.
type Options struct {
	Config  *config.Config
	Omit    []string                    // absolute paths of the run's own output
	Extract func(path string) Extractor // nil, or giving nil, for a file that is its own text
	Memo    Memo                        // if set, it learns the sums of files, so that a [Survey] need not read them
}

// An Extractor returns the text of a binary document, up to about limit bytes.
type Extractor func(data []byte, limit int64) ([]byte, error)

// ErrTooCostly is an [Extractor]'s error for a document that is past a limit, and may be sound.
var ErrTooCostly = errors.New("too costly")

// documentFactor is how much larger than a text file a binary document may be:
// most of it is fonts and pictures.
const documentFactor = 16

// Scan reads the repository at the absolute path root. It also returns what it
// left out, in order. A file or folder that cannot be read is among those, and
// is in the tree as well, as a [File] that was omitted.
func Scan(ctx context.Context, root string, opts Options) (*Tree, []walk.Skip, error) {
	if opts.Config == nil {
		opts.Config = &config.Config{MaxFileSize: config.DefaultMaxFileSize}
	}
	walker, listing, err := list(ctx, root, opts)
	if err != nil {
		return nil, nil, err
	}

	files := make([]*File, len(listing.Files))
	skips := make([]*walk.Skip, len(listing.Files))
	var readers errgroup.Group
	readers.SetLimit(2 * runtime.GOMAXPROCS(0)) // half of them wait for the disk
	for i, path := range listing.Files {
		readers.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			load := sync.OnceValues(func() (*File, *walk.Skip) { return read(walker, path, opts) })
			if opts.Memo != nil {
				opts.Memo(filepath.Join(root, path), func() (Sum, bool) { return sumRead(load()) })
			}
			files[i], skips[i] = load()
			return nil
		})
	}
	if err := readers.Wait(); err != nil {
		return nil, nil, err
	}

	tree := &Tree{Root: root, Files: slices.DeleteFunc(files, func(f *File) bool { return f == nil })}
	skipped := listing.Skipped
	for _, skip := range skipped {
		if skip.Reason == walk.Unreadable {
			tree.Files = append(tree.Files, &File{Path: skip.Path, Omitted: graph.Unreadable})
		}
	}
	tree.Absent = absentFiles(listing)
	for _, f := range tree.Files {
		_, f.Unshared = slices.BinarySearch(listing.Unshared, f.Path)
	}
	for _, skip := range skips {
		if skip != nil {
			skipped = append(skipped, *skip)
		}
	}
	slices.SortFunc(tree.Files, byPath)
	slices.SortFunc(skipped, func(a, b walk.Skip) int { return strings.Compare(a.Path, b.Path) })
	return tree, skipped, nil
}

func list(ctx context.Context, root string, opts Options) (*walk.Walker, *walk.Listing, error) {
	walker := opts.Config.Walker(root, opts.Omit...)
	walker.ListTree, walker.IsOutput = listTree, artifact.IsOutput
	listing, err := walker.Walk(ctx)
	return walker, listing, err
}

func listTree(ctx context.Context, top, id string) (paths []string, _ error) {
	entries, err := git.Dir(top).Files(ctx, id)
	for _, e := range entries {
		if e.Submodule {
			e.Path += "/"
		}
		paths = append(paths, e.Path)
	}
	return paths, err
}

func absentFiles(listing *walk.Listing) (files []*File) {
	for _, skip := range listing.Skipped {
		if skip.Reason != walk.Sparse {
			continue
		}
		files = append(files, &File{Path: strings.TrimSuffix(skip.Path, "/"), Language: language.OfPath(skip.Path).Name, Omitted: graph.NotCheckedOut})
	}
	return files
}

func read(walker *walk.Walker, path string, opts Options) (*File, *walk.Skip) {
	var extract Extractor
	if opts.Extract != nil {
		extract = opts.Extract(path)
	}
	file, most := &File{Path: path, Extracted: extract != nil}, opts.Config.MaxFileSize
	var content walk.Content
	var err error
	if extract == nil {
		content, err = walker.Read(path, most)
	} else {
		content, err = walker.ReadDocument(path, documentFactor*most, func(data []byte) []byte {
			text, err := extract(data, most)
			if errors.Is(err, ErrTooCostly) {
				file.Omitted = graph.TooComplex
			} else if err != nil {
				file.Omitted = graph.DamagedDocument
			}
			return text
		})
	}
	file.Size, file.Text, file.Binary = content.Size, content.Text, content.Binary
	if !content.Binary { // a .ts file may be a video
		file.Language = language.OfFile(path, content.Text).Name
	}
	switch {
	case errors.Is(err, fs.ErrNotExist), content.Artifact: // the first was removed since the walk
		return nil, nil
	case err != nil:
		file.Omitted = graph.Unreadable
		return file, &walk.Skip{Path: path, Reason: walk.Unreadable, Err: err}
	case content.Secret:
		return nil, &walk.Skip{Path: path, Reason: walk.Secret}
	case content.TooLarge:
		file.Omitted = graph.TooLarge
	case !content.Binary:
		file.Hash, file.TooComplex = sha256.Sum256(file.Text), limit.Data(path, file.Text) != nil
		if language.OfPath(path).Notebook {
			file.saved, file.Text = file.Text, notebook.Read(file.Text).Code
		}
	}
	return file, nil
}
